import { expect, test } from 'vitest';
import { EXAMPLES } from '../bench/samples.ts';
import { puzzleNames, puzzleOf } from '../schemas/names.ts';
import { solve } from './solve.ts';
import { parsePuzzle } from './text-formats.ts';
import { codeOf } from '../tests/outcome.ts';

test.each(puzzleNames().filter((game) => !puzzleOf(game).cluesMove))(
  '%s: what the app deals has one solution',
  (game) => {
    for (const id of EXAMPLES[game]) {
      const { solution, gestures } = solve({ game, id }, 20_000);
      expect(gestures.length).toBeGreaterThan(0);
      expect(solve({ game, id, marks: solution }, 20_000).gestures).toEqual([]);
      expect(codeOf(() => solve({ game, id, marks: solution.slice(1) }, 20_000))).toBe('bad-input');
    }
  },
);

test.each(puzzleNames())('%s IDs are recognised without their name', (game) => {
  for (const id of EXAMPLES[game]) expect(parsePuzzle(id).game).toBe(game);
});

test('a small ID that suits Mosaic too is taken for the puzzle that prevails', () => {
  expect(codeOf(() => solve({ game: 'mosaic', id: '4x3:4c6b6c4' }, 20_000))).toBe('solved');
  expect(parsePuzzle('4x3:4c6b6c4').game).toBe('range');
});

test.each(['4x4:p', '8x8:abc', '3x3:1,2'])('%s asks for the name of its game', (id) => {
  expect(() => parsePuzzle(id)).toThrow('--game');
});
