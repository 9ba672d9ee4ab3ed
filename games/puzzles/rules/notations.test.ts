import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../../contracts/messages/failure.ts';
import * as galaxies from '../galaxies/rules.ts';
import * as keen from '../keen/rules.ts';
import { puzzleNames } from '../schemas/names.ts';
import * as solo from '../solo/rules.ts';
import { EDGE_MARKS, edgesOf, parseEdgeMarks, printEdgeMarks } from './edges.ts';
import { EXAMPLES } from './examples.ts';
import { describeId } from './notations.ts';
import { parseRegions, printRegions, regionsBetween } from './regions.ts';
import { parseGaps, parseNumbers, printGaps, printNumbers } from './runs.ts';

const sparse = (thing, blank, length) =>
  fc
    .constantFrom(1, 40)
    .chain((weight) =>
      fc.array(fc.oneof(thing, { arbitrary: fc.constant(blank), weight }), { minLength: length, maxLength: length }),
    );

test.each(puzzleNames())('%s IDs are spelt as the app spells them', (game) => {
  for (const id of EXAMPLES[game]) expect(describeId(game, id).id).toBe(id);
});

test.each(puzzleNames())('a damaged %s ID is read or explained', (game) => {
  const damage = fc.stringMatching(/^[a-zBW0-9_,:x]{0,2}$/);
  fc.assert(
    fc.property(fc.constantFrom(...EXAMPLES[game]), fc.nat(), fc.nat(2), damage, (id, place, cut, text) => {
      const at = place % id.length;
      let read;
      try {
        read = describeId(game, id.slice(0, at) + text + id.slice(at + cut));
      } catch (error) {
        return void expect(error).toBeInstanceOf(Failure);
      }
      expect(describeId(game, read.id)).toEqual(read);
    }),
  );
});

test('runs, gaps, regions, dots and edge marks are printed and read back unchanged', () => {
  const size = { width: 9, height: 9 };
  fc.assert(
    fc.property(sparse(fc.nat(20), null, 81), sparse(fc.constant(true), false, 81), (numbers, things) => {
      expect(parseNumbers(printNumbers(numbers), size)).toEqual(numbers);
      expect(parseGaps(printGaps(things))).toEqual(things);
      const regions = regionsBetween(size, (cell, next) => things[cell] !== things[next]);
      expect(parseRegions(printRegions(regions, size), size)).toEqual(regions);
      const dots = things.flatMap((is, at) => (is ? [{ x: ((at % 9) + 1) / 2, y: Math.floor(at / 9) + 0.5 }] : []));
      expect(galaxies.parseId(galaxies.printId({ ...size, dots })).dots).toEqual(dots);
      const edges = edgesOf(size);
      const marks = edges.map((_, at) => EDGE_MARKS[(numbers[at % 81] ?? 0) % 3]);
      expect(parseEdgeMarks(printEdgeMarks(marks, size, edges), size, edges)).toEqual(marks);
    }),
  );
});

test('cages and blocks lie where the app draws them', () => {
  const { cages } = keen.parseId('6:ad_a_3aa_4a_3b_3ca_3aa_3a__aaba,s1a12a6a9s2m36m540m48m6s1m6s1a7');
  expect(cages[0]).toEqual({ cells: [0, 1], operator: '-', target: 1 });
  expect(solo.blocksOf(solo.parseId('2x3:zj'))[1]).toEqual([3, 4, 5, 9, 10, 11]);
});

test.each([
  ['lightup', '7x7:abc', 'describes 6 cells'],
  ['lightup', '99x99:a', 'from 2 to 64'],
  ['fifteen', '2x2:1,2,2,0', 'lacks tile 3'],
  ['galaxies', '3x3:za', 'outside the 3x3 grid'],
  ['keen', '3:_13,a1', '9 cages, but 1 clues'],
  ['keen', '3:l,s1', 'has two cells'],
  ['loopy', '5x5t7:3k1a', 'square grid'],
  ['loopy', '2x2t0:7c', 'from 0 to 4'],
  ['pearl', '6x6', 'looks like'],
  ['range', '2x2:4c', 'from 1 to 3'],
  ['tents', '2x2:_c,1,0,1', '4 counts'],
  ['solo', '2x2:5o', 'from 1 to 4'],
  ['solo', '4j:p', 'has 2 parts'],
])('%s %s is refused', (game, id, reason) => expect(() => describeId(game, id)).toThrow(reason));
