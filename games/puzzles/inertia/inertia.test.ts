import { expect, test } from 'vitest';
import { centreOf } from '../rules/grid.ts';
import { codeOf, outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { afterRoll, parseId, rollFrom } from './rules.ts';
import samples from './samples.ts';

test.each(samples.ids)('the ball gathers every gem of %s, and lives', (id) => {
  let puzzle = parseId(id);
  for (const { x, y } of solve({ game: 'inertia', id }, 20_000).gestures) {
    const [ballX, ballY] = centreOf(puzzle, puzzle.ball);
    puzzle = afterRoll(puzzle, rollFrom(puzzle, puzzle.ball, [Math.sign(x - ballX), Math.sign(y - ballY)]));
    expect([centreOf(puzzle, puzzle.ball), puzzle.cells[puzzle.ball] === 'm']).toEqual([[x, y], false]);
  }
  expect(puzzle.cells).not.toContain('g');
});

test('a gem before a mine cannot be had', () => expect(outcome('inertia', '3x2:Sgmwww')).toBe('no-solution'));

test('what lies under the ball counts', () => {
  const outcomeOn = (mark) =>
    codeOf(() =>
      solve({ game: 'inertia', id: '5x3:gbSbbwwbwwwwgmw', marks: [`..${mark}..`, '.....', '.....'] }, 20_000),
    );
  expect(['.', 'x'].map(outcomeOn)).toEqual(['solved', 'no-solution']);
  expect(parseId('2x2:Sbbg', ['o.', '..']).cells[0]).toBe('b');
});
