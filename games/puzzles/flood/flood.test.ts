import { expect, test } from 'vitest';
import { cellAt } from '../rules/grid.ts';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { flooded, parseId, printId } from './rules.ts';
import samples from './samples.ts';

test.each(samples.ids)('%s is flooded within its limit, even if that is not told', (id) => {
  let puzzle = parseId(id);
  const { gestures } = solve({ game: 'flood', id: printId({ ...puzzle, limit: undefined }) }, 20_000);
  expect(gestures.length).toBeLessThanOrEqual(puzzle.limit);
  for (const { x, y } of gestures) puzzle = flooded(puzzle, puzzle.colours[cellAt(puzzle, [x, y])]);
  expect(new Set(puzzle.colours).size).toBe(1);
  expect(solve({ game: 'flood', id: printId(puzzle) }, 20_000).gestures).toEqual([]);
});

test('a limit that cannot be kept is no solution', () => {
  expect(['3x2:012012,1', '3x2:012012,2'].map((id) => outcome('flood', id))).toEqual(['no-solution', 'solved']);
});
