import { createRequire } from 'node:module';
import type Iconv from 'iconv-lite';

/**
 * Decodes text as editors save it: UTF-8 or UTF-16, with or without a byte-order mark. iconv-lite 0.7 takes any
 * encoding for what is not UTF-16, though its types name only one.
 */
export function decodeText(bytes: Uint8Array): string {
  // UTF-16 shows by its mark or its zeros. Loading iconv-lite for the rest would slow the start of every command.
  if (!bytes.includes(0) && (bytes[0] ?? 0) < 0xfe) return new TextDecoder().decode(bytes);
  const iconv = createRequire(import.meta.url)('iconv-lite') as typeof Iconv;
  return iconv.decode(bytes, 'utf-16', { defaultEncoding: 'utf8' as 'utf16be' });
}
