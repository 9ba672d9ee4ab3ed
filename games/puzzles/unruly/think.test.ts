import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printId } from './rules.ts';
import { narrowLine } from './search.ts';
import { solve } from '../think/solve.ts';

// A referee that shares nothing with the solver: it lists every legal grid.
const isLegal = (line) => !/BBB|WWW/.test(line) && line.replaceAll('W', '').length * 2 === line.length;
const allLines = (length) =>
  Array.from({ length: 2 ** length }, (_, bits) =>
    bits.toString(2).padStart(length, '0').replaceAll('0', 'B').replaceAll('1', 'W'),
  ).filter(isLegal);
const columnsOf = (rows) => [...rows[0]].map((_, x) => rows.map((row) => row[x]).join(''));
const ROWS = allLines(6);
const GRIDS = [1, 2, 3]
  .reduce(
    (grids) => grids.flatMap((rows) => ROWS.map((row) => [...rows, row])),
    ROWS.map((row) => [row]),
  )
  .filter((rows) => columnsOf(rows).every(isLegal));
const fits = (clues, text) => clues.every((clue, at) => clue === '.' || clue === text[at]);

const outcome = (puzzle, budgetMs = 5000) => {
  try {
    return solve({ game: 'unruly', ...puzzle }, budgetMs).solution;
  } catch (error) {
    return error.code;
  }
};

test('it tells one solution from none and from several, as a full listing does', () => {
  const seen = new Set();
  const changes = fc.array(fc.integer({ min: 0, max: 40 }), { minLength: 24, maxLength: 24 });
  fc.assert(
    fc.property(fc.constantFrom(...GRIDS), changes, fc.boolean(), (grid, dice, uniqueLines) => {
      const givens = [...grid.join('')].map((cell, at) => (dice[at] === 20 ? 'B' : dice[at] % 3 === 1 ? cell : '.'));
      const distinct = (lines) => !uniqueLines || new Set(lines).size === lines.length;
      const solutions = GRIDS.filter(
        (rows) => fits(givens, rows.join('')) && distinct(rows) && distinct(columnsOf(rows)),
      );
      seen.add(Math.min(solutions.length, 2));
      const expected = solutions.length > 1 ? 'several-solutions' : (solutions[0] ?? 'no-solution');
      expect(outcome({ id: printId({ width: 6, height: 4, uniqueLines, givens }) })).toEqual(expected);
    }),
    { numRuns: 400 },
  );
  expect(seen.size).toBe(3);
});

test('a line is narrowed to just what all its completions share', () => {
  const lines = allLines(12);
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...'....BW'), { minLength: 12, maxLength: 12 }), (clues) => {
      const [first, ...others] = lines.filter((line) => fits(clues, line));
      const shared = first && [...first].map((cell, at) => (others.every((line) => line[at] === cell) ? cell : '.'));
      expect(narrowLine(clues)).toEqual(shared);
    }),
    { numRuns: 300 },
  );
});

test('the longest line may lean as far as the rules allow', () => {
  const leaning = [...('BBW'.repeat(10) + 'BBWW' + 'BWW'.repeat(10))];
  expect(narrowLine(leaning)).toEqual(leaning);
});

test('taps take each cell from what a player left to its colour', () => {
  const id = printId({ width: 2, height: 2, givens: [...'B...'] });
  const taps = (marks) => solve({ game: 'unruly', id, marks }, 1000).gestures.map(({ x, y }) => `${x},${y}`);
  expect(taps(undefined)).toEqual(['1.5,0.5', '1.5,0.5', '0.5,1.5', '0.5,1.5', '1.5,1.5']);
  expect(taps(['.B', 'WW'])).toEqual(['1.5,0.5', '1.5,1.5', '1.5,1.5']);
  expect(taps(['.W', 'WB'])).toEqual([]);
  expect(outcome({ id, marks: ['..'] })).toBe('bad-input');
});

test('a search gives up when its time is spent', () => {
  expect(outcome({ id: '14x14:zzzzzzzv' }, -1)).toBe('timeout');
});
