import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EXAMPLES } from '../bench/samples.ts';
import { solve } from '../think/solve.ts';
import { planarPlaces } from './planar.ts';
import { circleOf, parseId, parsePlaces, printPlaces } from './rules.ts';

const sideOf = ([ax, ay], [bx, by], [x, y]) => Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));
const parts = ([a, b], [c, d]) => sideOf(a, b, c) * sideOf(a, b, d) < 0;
const cross = (one, other) => parts(one, other) && parts(other, one);
function isTangled({ links }, places) {
  const lines = links.map((link) => link.map((point) => places[point]));
  return lines.some((one) => lines.some((other) => cross(one, other)));
}

test.each([
  ['3:0-1', 'at least 4'],
  ['5:0-5', 'from 0 to 4'],
  ['5:2-2', 'two of the points'],
  ['9999:0-1', 'at most 100'],
  ['5:0-1,0-2,0-3,0-4,1-2,1-3,1-4,2-3,2-4,3-4', 'no solution'],
  ['7:0-3,0-4,0-6,1-3,1-4,1-5,2-3,2-4,2-5,5-6', 'no solution'],
])('%s is refused', (id, reason) => expect(() => solve({ game: 'untangle', id }, 20_000)).toThrow(reason));

test('any lines that were drawn apart, in one piece or several, are drawn apart again', () => {
  const place = fc.tuple(fc.nat(999), fc.nat(999)).map(([x, y]) => [x + Math.sin(y + 2 * x), y + Math.sin(x + 3 * y)]);
  const places = fc.uniqueArray(place, { minLength: 10, maxLength: 10, selector: String });
  fc.assert(
    fc.property(places, fc.array(fc.tuple(fc.nat(9), fc.nat(9)), { size: 'max', maxLength: 60 }), (drawn, pairs) => {
      const links = [[0, 1]];
      for (const pair of pairs)
        if (pair[0] !== pair[1] && !isTangled({ links: [...links, pair] }, drawn)) links.push(pair);
      const puzzle = parseId(`10:${links.map((link) => link.join('-')).join()}`);
      expect(isTangled(puzzle, planarPlaces(puzzle))).toBe(false);
    }),
    { numRuns: 50, seed: 1 },
  );
});

test('only the last drag untangles the puzzle, and one that was missed is mended by one more', () => {
  const [id] = EXAMPLES.untangle;
  const puzzle = parseId(id);
  const { gestures, solution } = solve({ game: 'untangle', id }, 20_000);
  const places = parsePlaces(puzzle, printPlaces(circleOf(puzzle.count)));
  let beforeLast;
  for (const { path } of gestures) {
    const [from, to] = [path[0], path.at(-1)];
    expect(isTangled(puzzle, places)).toBe(true);
    beforeLast = printPlaces(places);
    places[places.findIndex((at) => String(at) === String(from))] = to;
  }
  expect(isTangled(puzzle, places)).toBe(false);
  expect(printPlaces(places)).toEqual(solution);
  expect(solve({ game: 'untangle', id, marks: beforeLast }, 20_000).gestures).toHaveLength(1);
});
