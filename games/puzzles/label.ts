import type { Labels } from '../../lib/cases/labels.ts';
import { describeId } from './rules/notations.ts';
import { Puzzle } from './schemas/scene.ts';
import { unwrap } from './think/brought/index.ts';

const DEALING_MS = 10_000;

/** A reading in which nothing has been played may have no marks at all. */
const played = (marks: string[] = []) => (marks.some((row) => /[^.]/.test(row)) ? marks.join('\n') : '');

export default {
  // One puzzle has many IDs: some name its difficulty, for one.
  schema: Puzzle.transform((puzzle) => ({ ...puzzle, id: describeId(puzzle.game, puzzle.id).id })),
  judge: ({ game, id, marks }, read) =>
    describeId(game, read.id).id === id && (!marks || played(marks) === played(read.marks)) ? 'right' : 'wrong',
  parse: async (given, { game }) =>
    (await import('./think/text-formats.ts')).parsePuzzle(unwrap(given.trim(), game, DEALING_MS).text, game),
} satisfies Labels<Puzzle, Puzzle>;
