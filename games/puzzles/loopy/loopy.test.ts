import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { parseId, printId } from './rules.ts';

test.each([
  ['5x5t7:3k1a', 'describes 14 cells, but its grid has 150'],
  ['5x5t16:3k1a', 't0 to t15'],
  ['99x99t7:3k1a', 'up to 32x32'],
  ['3x3t2:7h', 'from 0 to that'],
  ['10x10t11:3k1a', 'G-5303,1318,216_'],
  ['2x2t0:7c', 'from 0 to 4'],
])('%s is refused', (id, reason) => expect(() => parseId(id)).toThrow(reason));

test('Loopy tells one loop from none and from several, as a listing of all 213 loops does', () => {
  // A referee of its own: a loop bounds a shape whose inside and outside are each in one piece.
  const around = (cell) => [cell - 5, cell + 5, cell % 5 > 0 ? cell - 1 : -1, cell % 5 < 4 ? cell + 1 : -1];
  const isOnePiece = (cells) => {
    const reached = new Set(cells.slice(0, 1));
    for (const cell of reached) for (const next of around(cell)) if (cells.includes(next)) reached.add(next);
    return cells.length > 0 && reached.size === cells.length;
  };
  const [all, inner] = [[...Array(25).keys()], [6, 7, 8, 11, 12, 13, 16, 17, 18]];
  const loops = [...Array(512).keys()]
    .map((bits) => inner.filter((_, at) => (bits >> at) & 1))
    .filter((shape) => isOnePiece(shape) && isOnePiece(all.filter((cell) => !shape.includes(cell))))
    .map((shape) =>
      inner.map((cell) => around(cell).filter((next) => shape.includes(next) !== shape.includes(cell)).length),
    );
  expect(loops).toHaveLength(213);

  const seen = new Set();
  fc.assert(
    fc.property(fc.array(fc.constantFrom(null, null, null, 0, 1, 2, 3), { minLength: 9, maxLength: 9 }), (clues) => {
      const fitting = loops.filter((counts) => clues.every((clue, at) => clue === null || clue === counts[at]));
      const expected = ['no-solution', 'solved'][fitting.length] ?? 'several-solutions';
      seen.add(expected);
      expect(outcome('loopy', printId({ width: 3, height: 3, clues }))).toBe(expected);
    }),
    { numRuns: 300 },
  );
  expect(seen.size).toBe(3);
});
