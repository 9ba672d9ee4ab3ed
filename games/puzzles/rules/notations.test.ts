import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../../contracts/messages/failure.ts';
import { puzzleNames } from '../schemas/names.ts';
import { EDGE_MARKS, edgesOf, parseEdgeMarks, printEdgeMarks } from './edges.ts';
import { EXAMPLES } from '../bench/samples.ts';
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

test('runs, gaps, regions and edge marks are printed and read back unchanged', () => {
  const size = { width: 9, height: 9 };
  fc.assert(
    fc.property(sparse(fc.nat(20), null, 81), sparse(fc.constant(true), false, 81), (numbers, things) => {
      expect(parseNumbers(printNumbers(numbers), size)).toEqual(numbers);
      expect(parseGaps(printGaps(things))).toEqual(things);
      const regions = regionsBetween(size, (cell, next) => things[cell] !== things[next]);
      expect(parseRegions(printRegions(regions, size), size)).toEqual(regions);
      const edges = edgesOf(size);
      const marks = edges.map((_, at) => EDGE_MARKS[(numbers[at % 81] ?? 0) % 3]);
      expect(parseEdgeMarks(printEdgeMarks(marks, size, edges), size, edges)).toEqual(marks);
    }),
  );
});
