import { expect, test } from 'vitest';
import { requireOnPuzzle, requireReading } from '../play/programs.ts';

const tap = (x, y) => ({ type: 'tap', x, y });
const drag = (...path) => ({ type: 'drag', path });

test.for([
  ['a cell', true, tap(3.5, 0.5), [tap(1, 1)]],
  ['the menu above the grid', false, tap(1, -0.2), [tap(1, 1)]],
  ['a drag that leaves the grid', false, drag([1, 1], [1, 9]), [drag([1, 1], [2, 1])]],
  ['an arrow on another side', true, tap(4.5, 0.5), [tap(-0.5, 2.5)]],
  ['what lies past the arrows', false, tap(5.5, 0.5), [tap(-0.5, 2.5)]],
  ['a drag from the arrows on another side', false, drag([4.5, 1], [1, 1]), [tap(-0.5, 2.5)]],
  ['another colour of a palette', true, drag([-1.5, 3], [1, 1]), [drag([-1.5, 1], [0.5, 1])]],
  ['the side that has no palette', false, drag([5, 3], [1, 1]), [drag([-1.5, 1], [0.5, 1])]],
])('may a program touch %s? %s', ([, may, gesture, labs]) => {
  const checking = expect(() => requireOnPuzzle(gesture, { width: 4, height: 4 }, labs));
  (may ? checking.not : checking).toThrow('outside the 4x4 puzzle');
});

test("a reader must give the lab's clues, in any spelling, and the same marks if it gives any", () => {
  const seen = { game: 'fifteen', id: '2x2:1,2,0,3', marks: ['..', '..'] };
  requireReading(seen, { id: '2:1,2,0,3' });
  for (const answer of [{ id: '2x2:1,2,3,0' }, { id: 'nonsense' }, { id: seen.id, marks: ['..', '.x'] }]) {
    expect(() => requireReading(seen, answer)).toThrow(expect.objectContaining({ code: 'wrong-reading' }));
  }
});
