import { Failure, isFailure, messageOf, problemOf } from '../../../contracts/messages/failure.ts';
import { rounded } from '../../../contracts/messages/geometry.ts';
import { looksLikeGomoku } from '../../../games/gomoku/rules/formats/formats.ts';
import { inSgfCharset } from '../../../games/gomoku/rules/formats/sgf-charset.ts';
import { gomoku } from '../../../games/gomoku/show/terminal/offline.ts';
import { puzzles } from '../../../games/puzzles/show/terminal/offline.ts';
import { looksLikeGameId } from '../../../games/puzzles/think/text-formats.ts';
import { sticks } from '../../../games/sticks/show/terminal/offline.ts';
import { formatOf } from '../../../lib/decoding/picture-formats.ts';
import { decodeText } from '../../../lib/system/text.ts';
import type { Answer, Family, ReadOptions, SolveOptions } from '../../../lib/terminal/family.ts';
import { isFile, isNamedAsFile, isNamedAsPicture, readPhoto, readPhotoOrText } from '../../../lib/terminal/inputs.ts';
import { workingMs } from '../../../lib/terminal/start-up.ts';
import { print, printable, printJson, progressBar, showProgress, tell } from '../../../lib/terminal/terminal.ts';

/** In the order in which they are tried on a photo of an unnamed game. */
const FAMILIES = [puzzles, gomoku, sticks];

const familyOf = (game: string | undefined) => FAMILIES.find(({ games }) => game && games.includes(game));

const familyOfText = (text: string) => (looksLikeGomoku(text) ? gomoku : /^\s*\{/.test(text) ? sticks : puzzles);

/** A code fence from a chat, the line that tells Excel the separator, and the Ctrl-Z with which `copy` ends a file. */
const WRAPPING = /^(?:```\w*|sep=.)[ \t]*$|\cZ$/gm;

export async function read(paths: string[], options: ReadOptions): Promise<void> {
  const debug = options.debug && new (await import('./debug-folder.ts')).DebugFolder(options.debug);
  return answerEach(paths, options, async (path) => {
    const photo = { path, bytes: await readPhoto(path) };
    const ask = (family: Family) => family.readPhoto(photo, options);
    const choose = (asking: typeof ask) => byFirstToKnow(options.game, asking);
    return debug ? debug.read(photo, choose, ask) : choose(ask);
  });
}

export function solve(inputs: string[], options: SolveOptions): Promise<void> {
  return answerEach(inputs, options, async (input) => {
    const { game } = options;
    const bytes = isGivenInPlace(input, game) ? Buffer.from(input) : await readPhotoOrText(input);
    if (formatOf(bytes) || isNamedAsPicture(input)) {
      return byFirstToKnow(game, (family) => family.solvePhoto({ path: input, bytes }, options));
    }
    if (options.overlay) throw new Failure('bad-input', '--overlay needs a photo to draw on.');
    const text = inSgfCharset(decodeText(bytes), bytes).replace(WRAPPING, '');
    return (familyOf(game) ?? familyOfText(text)).solveText(text, options, input);
  });
}

/** If no family knows the photo, the first one's refusal stands. */
async function byFirstToKnow(game: string | undefined, ask: (family: Family) => Promise<Answer>): Promise<Answer> {
  let refusal: unknown;
  for (const family of game ? [familyOf(game)!] : FAMILIES) {
    try {
      return await ask(family);
    } catch (error) {
      if (!isFailure(error, 'no-grid', 'unknown-game')) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}

/** Whether the argument is itself the puzzle or the moves, and not the name of a file. */
const isGivenInPlace = (input: string, game: SolveOptions['game']) =>
  !isFile(input) && (looksLikeGameId(input) || looksLikeGomoku(input) || (game === 'gomoku' && !isNamedAsFile(input)));

/** One bad input does not stop the rest. */
async function answerEach(
  inputs: string[],
  { json, format = 'text' }: ReadOptions,
  work: (input: string) => Promise<Answer>,
) {
  for (const [index, input] of inputs.entries()) {
    if (inputs.length > 1) showProgress(`${progressBar(index, inputs.length)} ${input}`);
    const began = workingMs();
    try {
      const { fields, text } = await work(input);
      if (json) printJson({ input, ...fields, ms: rounded(workingMs() - began, 1) });
      else print(inputs.length > 1 && format === 'text' ? `${printable(input)}\n${text()}\n` : text());
    } catch (error) {
      process.exitCode = 1;
      if (json) printJson({ input, error: problemOf(error) });
      else tell(printable(`${input}: ${messageOf(error)}`));
    }
  }
}
