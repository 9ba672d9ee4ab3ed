import { expect, test } from 'vitest';
import { solve } from '../think/solve.ts';
import { parsePosition, printPosition, rollsOf } from './position.ts';
import { inGridUnits, parseId } from './rules.ts';

test.each([
  ['c4x4:8B0,12', '4 digits'],
  ['c4x4:8B03,16', 'the last is 15'],
  ['i1x1:00,0', 'too little room'],
  ['c99x99:0,0', 'at most 256'],
  ['c4x4:8B01,12', 'blue for 5'],
  // A tetrahedron always meets a cell with the same face.
  ['t1x2:F000,5', 'no solution'],
])('%s is refused', (id, reason) => expect(() => solve({ game: 'cube', id }, 20_000)).toThrow(reason));

test.each(['c4x4:8B03,12', 't1x2:0498,3'])('the last roll of %s, and no earlier one, makes every face blue', (id) => {
  const puzzle = parseId(id);
  const [position, { play }] = [parsePosition(puzzle), rollsOf(puzzle)];
  const { gestures, solution } = solve({ game: 'cube', id }, 20_000);
  for (const { x, y } of gestures) {
    expect(printPosition(puzzle, position).marks).not.toEqual(solution);
    play(
      position,
      puzzle.centres.findIndex((centre) => String(inGridUnits(puzzle, centre)) === `${x},${y}`),
    );
  }
  const end = printPosition(puzzle, position);
  expect(end.marks).toEqual(solution);
  expect(solve({ game: 'cube', ...end }, 20_000).gestures).toEqual([]);
});

test('faces that are hidden are rolled into view, and not guessed', () => {
  const decision = solve({ game: 'cube', id: 'c4x4:8B01,5', marks: ['??..?.'] }, 20_000);
  expect(decision).toMatchObject({ isPartial: true, gestures: [{ type: 'tap' }] });
});
