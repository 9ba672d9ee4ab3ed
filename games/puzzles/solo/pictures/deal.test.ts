import { expect, test } from 'vitest';
import { seededDice } from '../../../../lib/specimens/dice.ts';
import { printId } from '../rules.ts';
import solver from '../think.ts';
import { deal } from './deal.ts';

test.each([
  [2, 2],
  [3, 2],
  [2, 3],
  [3, 3],
  [4, 3],
  [4, 4],
])('a proper deal with blocks of %i by %i has one solution, which its entries spell', (width, height) => {
  for (const seed of [1, 2, 3]) {
    const { side, block, cells } = deal(seededDice(seed), { width, height }, true);
    const id = printId({ width: side, height: side, blocks: block, clues: cells.map(({ clue }) => clue ?? null) });
    const { solution } = solver.solve({ id }, () => {});
    expect(cells.filter(({ entry }) => entry).length).toBeGreaterThan(cells.length / 3);
    expect(solution.join('')).toBe(cells.map(({ clue, entry }) => (clue ?? entry).toString(36)).join(''));
  }
});
