import { expect, test } from 'vitest';
import { habitsOf } from '../play/habits.ts';
import { visitsOf } from '../play/tap-plan.ts';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { showPuzzle } from '../think/text-formats.ts';
import { parseId } from './rules.ts';

const spot = (x, y, more) => ({ inGrid: [x, y], taps: 1, ...more });

test('6x6 is refused', () => expect(() => parseId('6x6')).toThrow('looks like'));

test.each([
  ['3x3:Bh', 'several-solutions'],
  ['3x3:dBd', 'no-solution'],
])('%s: %s', (id, expected) => expect(outcome('pearl', id)).toBe(expected));

test('Pearl is a tap on each edge of the loop, after a long press on a note that is in the way', () => {
  const puzzle = { game: 'pearl', id: '3x3:BgB' };
  const { solution, gestures } = solve(puzzle, 1000);
  expect(gestures.map(({ type }) => type)).toEqual(Array(8).fill('tap'));
  expect(solve({ ...puzzle, marks: solution.with(1, '..x.#..').with(3, '..#....') }, 1000).gestures).toEqual(
    expect.arrayContaining([
      { type: 'long-press', x: 1, y: 0.5 },
      { type: 'tap', x: 1, y: 0.5 },
      { type: 'tap', x: 1, y: 1.5 },
    ]),
  );
  expect(showPuzzle(puzzle, solution).split('\n').slice(1, 3)).toEqual(['    B -   -', '  . | .   . | .']);
});

test("a drag is made leg by leg, and Pearl's blank edges in a line become one", () => {
  const path = [
    [0.5, 0.5],
    [2.5, 0.5],
    [2.5, 1.5],
  ];
  const legs = [spot(0.5, 0.5, { to: [2.5, 0.5] }), spot(2.5, 0.5, { to: [2.5, 1.5] })];
  expect(visitsOf([{ type: 'drag', path }])).toEqual(legs);
  const edges = [spot(1, 0.5), spot(2, 0.5), spot(2.5, 1)];
  expect(habitsOf('pearl').adapt(edges, { scene: {} })).toEqual([legs[0], edges[2]]);
  expect(habitsOf('pearl').adapt(edges, { scene: { marks: ['.......', '..#....'] } })).toEqual(edges);
});
