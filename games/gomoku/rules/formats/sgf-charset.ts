// In Shift-JIS, GBK and Big5, a character's second byte may be that of "\" or "]". Read in the wrong character set, a
// name then swallows the property after it, and with it a size or a move.
import { fault, looksLikeSgf, mainLine } from './sgf-syntax.ts';

const DECLARATION = /(?<![A-Za-z])(?:ca|C[a-z]*A[a-z]*|[Cc]harset)\s*\[\s*([\w.:-]{1,40})\s*\]/;

/** Windows's names for what `TextDecoder` knows by others. */
const CODE_PAGES: Record<string, string> = { 932: 'shift_jis', 936: 'gbk', 949: 'euc-kr', 950: 'big5' };

/** The end of a value that holds the start of another node, or of a property that the position depends on. */
const SWALLOWED = String.raw`[\t-\r ]*(?:[;()][\s;()]{0,200}[A-Za-z]+|[BW]|A[BWE]|SZ|RU|GM|PL|SiZe|RUles|Black|White|Add\w+)\s*\[[^\\[]*$`;
const BRACKET_ESCAPED = new RegExp(String.raw`[^\0-\x7f]\\\]${SWALLOWED}`);
const BRACKET_EATEN = new RegExp(String.raw`[^\0-\x7f]${SWALLOWED}`);

function decoderFor(charset: string) {
  const codePage = /^(?:cp|ms|windows)-?(\d+)$/i.exec(charset)?.[1];
  try {
    return new TextDecoder(CODE_PAGES[codePage ?? ''] ?? charset.replace(/^euc_/i, 'euc-'));
  } catch {
    return undefined;
  }
}

const runsOn = (text: string, sign: RegExp) =>
  mainLine(text).some((node) => node.some(({ value }) => sign.test(value)));

/**
 * A record in the character set that its CA names. `text` is the bytes read as Unicode. That stands if they are
 * Unicode, since an editor that saves a record anew leaves its CA as it was.
 */
export function inSgfCharset(text: string, bytes: Uint8Array): string {
  if (!looksLikeSgf(text)) return text;
  const charset = DECLARATION.exec(text)?.[1];
  const decoder = charset ? decoderFor(charset) : undefined;
  const declared = decoder && !decoder.encoding.startsWith('utf-') ? decoder.decode(bytes) : '';
  // ISO-2022-JP is all ASCII bytes, and a short name in another set can be valid UTF-8 by chance.
  const isUnicode = !text.includes('\ufffd') && decoder?.encoding !== 'iso-2022-jp';
  if (looksLikeSgf(declared)) {
    if (isUnicode && !runsOn(text, BRACKET_ESCAPED)) return text;
    if (runsOn(declared, BRACKET_EATEN)) throw fault(`has text that is not ${charset}, which its CA names`);
    return declared;
  }
  if (!isUnicode && runsOn(text, BRACKET_ESCAPED)) {
    throw fault(
      'is not in UTF-8, and reads differently in different character sets; name its own, as in CA[Shift_JIS]',
    );
  }
  return text;
}
