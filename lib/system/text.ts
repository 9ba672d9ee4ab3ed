import iconv from 'iconv-lite';

/**
 * Decodes text as editors save it: UTF-8 or UTF-16, with or without a byte-order mark. iconv-lite 0.7 takes any
 * encoding for what is not UTF-16, though its types name only one.
 */
export const decodeText = (bytes: Uint8Array): string =>
  iconv.decode(bytes, 'utf-16', { defaultEncoding: 'utf8' as 'utf16be' });
