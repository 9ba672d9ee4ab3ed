import { isDeepStrictEqual } from 'node:util';
import type { Labels } from '../../lib/cases/labels.ts';
import { Members } from './members.ts';
import { describeId } from './rules/notations.ts';
import type { Signs } from './rules/signs.ts';
import { Puzzle } from './schemas/scene.ts';
import { unwrap } from './think/brought/index.ts';

const DEALING_MS = 10_000;

/** A reading in which nothing has been played may have no marks at all. */
const played = (marks: string[] = []) => (marks.some((row) => /[^.]/.test(row)) ? marks.join('\n') : '');

const SIGNS = await Members.load<Signs>('signs');

/** A game ID may hold what no picture shows, such as where the mines lie. */
function looksTheSame(one: Puzzle, other: Puzzle): boolean {
  const signs = SIGNS.get(one.game);
  if (!signs || signs.variants) return false;
  return isDeepStrictEqual(signs.shown(one.id, one.marks), signs.shown(other.id, other.marks));
}

export default {
  // One puzzle has many IDs: some name its difficulty, for one.
  schema: Puzzle.transform((puzzle) => ({ ...puzzle, id: describeId(puzzle.game, puzzle.id).id })),
  judge({ game, id, marks }, read) {
    const [own, seen] = [describeId(game, id), describeId(game, read.id)];
    if (seen.id === id) return !marks || played(marks) === played(read.marks) ? 'right' : 'wrong';
    const isOfSize = own.width === seen.width && own.height === seen.height;
    return isOfSize && looksTheSame({ game, id, marks }, read) ? 'right' : 'wrong';
  },
  parse: async (given, { game }) =>
    (await import('./think/text-formats.ts')).parsePuzzle(unwrap(given.trim(), game, DEALING_MS).text, game),
} satisfies Labels<Puzzle, Puzzle>;
