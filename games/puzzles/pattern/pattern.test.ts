import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeOf, outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { parseId } from './rules.ts';

test.each([
  ['2x2:1/1/1', '4 lines'],
  ['2x2:1.1/1/1/1', 'Column 1 has more runs'],
  ['2x2:1/1/0/1', 'Row 1 has a run of no cells'],
  ['2x2:1/1/1/1,A', 'describes 1 cells'],
])('%s is refused', (id, why) => expect(() => parseId(id)).toThrow(why));

test.each([
  ['2x2:1/1/1/1', 'several-solutions'],
  ['2x2:1/1/1/1,Ad', 'solved'],
  ['2x2:2/2/1/1', 'no-solution'],
])('%s: %s', (id, expected) => expect(outcome('pattern', id)).toBe(expected));

test('any picture is found from its runs, unless another has the same', () => {
  const runsOf = (line) => (line.match(/#+/g) ?? []).map(({ length }) => length).join('.');
  const idOf = (rows) =>
    `4x3:${[...[0, 1, 2, 3].map((x) => rows.map((row) => row[x]).join('')), ...rows].map(runsOf).join('/')}`;
  const pictureOf = (bits) =>
    bits.toString(2).padStart(12, '0').replaceAll('1', '#').replaceAll('0', 'o').match(/.{4}/g);
  const ids = Array.from({ length: 4096 }, (_, bits) => idOf(pictureOf(bits)));
  fc.assert(
    fc.property(fc.nat(4095), (bits) => {
      const attempt = () => solve({ game: 'pattern', id: ids[bits] }, 20_000).solution;
      if (ids.indexOf(ids[bits]) === ids.lastIndexOf(ids[bits])) expect(attempt()).toEqual(pictureOf(bits));
      else expect(codeOf(attempt)).toBe('several-solutions');
    }),
  );
});

test('a wrong cell is touched twice, which suits both ports, and before the others', () => {
  const { gestures } = solve({ game: 'pattern', id: '2x2:2//1/1', marks: ['.o', '##'] }, 20_000);
  expect(gestures.map(({ type, x, y }) => `${type} ${x},${y}`)).toEqual([
    'long-press 1.5,1.5',
    'long-press 1.5,1.5',
    'tap 0.5,0.5',
  ]);
});
