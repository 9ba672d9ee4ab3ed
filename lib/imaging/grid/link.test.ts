import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distance, fitHomography, rectangle } from '../../../contracts/messages/geometry.ts';
import { seededRandom, shuffled } from '../../geometry/random.ts';
import { range } from '../../geometry/statistics.ts';
import { cornersOf, quartersToUpright, turned } from './lattice.ts';
import { linkNodes } from './link.ts';

const nodesOf = (width, height, toPicture) =>
  range((width + 1) * (height + 1)).map((at) => toPicture([at % (width + 1), Math.floor(at / (width + 1))]));

test('a lattice is found through perspective, a bend, missing nodes and stray ones', () => {
  fc.assert(
    fc.property(fc.integer({ min: 8, max: 19 }), fc.integer({ min: 8, max: 19 }), fc.nat(), (width, height, seed) => {
      const random = seededRandom(seed);
      const off = (px) => random.between(-px, px);
      const corners = rectangle(22 * width, 22 * height, 100, 100).map(([x, y]) => [x + off(width), y + off(height)]);
      const flat = fitHomography(rectangle(width, height), corners);
      const bow = off(0.6 * width);
      const toPicture = ([x, y]) => flat([x, y]).map((px, axis) => px + axis * bow * ((2 * x) / width - 1) ** 2);
      const seen = nodesOf(width, height, toPicture)
        .filter(() => random.next() > 0.1)
        .map(([x, y]) => [x + off(0.6), y + off(0.6)]);
      const strays = range(6).map(() => [random.between(0, 700), random.between(0, 40)]);

      const [lattice] = linkNodes(shuffled([...seen, ...strays], random), 1);
      expect(lattice).toMatchObject({ width, height });
      for (const corner of rectangle(width, height))
        expect(distance(lattice.toPicture(corner), toPicture(corner))).toBeLessThan(2.2);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a lattice seen from so low that a cell's diagonal is its shortest line keeps its own sides", () => {
  const [lattice] = linkNodes(
    nodesOf(12, 12, ([x, y]) => [20 * x + 14 * y, 13 * y]),
    1,
  );
  expect(lattice).toMatchObject({ width: 12, height: 12 });
});

test('two grids are told apart, and the larger comes first', () => {
  const small = nodesOf(9, 9, ([x, y]) => [10 * x, 10 * y]);
  const large = nodesOf(4, 5, ([x, y]) => [150 + 37 * x, 37 * y]);
  expect(linkNodes([...small, ...large], 1)).toMatchObject([
    { width: 4, height: 5 },
    { width: 9, height: 9 },
  ]);
});

test('nodes on one line are no lattice', () => {
  expect(
    linkNodes(
      nodesOf(30, 0, ([x]) => [12 * x, 5 * x]),
      1,
    ),
  ).toEqual([]);
});

test.each([0, 1, 2, 3])('a lattice that was turned %i times is set upright again', (quarters) => {
  const upright = { width: 3, height: 5, toPicture: ([x, y]) => [10 * x + y, 10 * y] };
  const lying = turned(upright, quarters);
  expect(cornersOf(turned(lying, quartersToUpright(lying)))).toEqual(cornersOf(upright));
});

test('a small grid is found on a ruled bed whose squares are twice its cells', () => {
  const small = nodesOf(3, 3, ([x, y]) => [200 + 25 * x, 200 + 25 * y]);
  const isClear = ([x, y]) => Math.max(Math.abs(x - 237), Math.abs(y - 237)) > 70;
  const bed = nodesOf(8, 8, ([x, y]) => [50 * x, 50 * y]).filter(isClear);
  expect(linkNodes([...small, ...bed], 1)).toContainEqual(expect.objectContaining({ width: 3, height: 3 }));
});
