import { decodeText } from '../../../../lib/system/text.ts';
import { isFile, isNamedAsFile, readInput } from '../../../../lib/terminal/inputs.ts';
import { looksLikeGomoku, parseRecord } from '../../rules/formats/formats.ts';
import { inSgfCharset } from '../../rules/formats/sgf-charset.ts';
import type { GameRecord, Variant } from '../../rules/game.ts';

const MAX_RECORD_MB = 1;

/** `input` is a file, or the record itself. */
export async function readRecord(input: string, variant: Variant): Promise<GameRecord> {
  if (!isFile(input) && (looksLikeGomoku(input) || !isNamedAsFile(input))) return parseRecord(input, variant);
  const bytes = await readInput(input, MAX_RECORD_MB);
  return parseRecord(inSgfCharset(decodeText(bytes), bytes), variant);
}
