import { expect, test } from 'vitest';
import { EXAMPLES } from '../bench/samples.ts';
import { Members } from '../members.ts';
import { describeId } from './notations.ts';

const SIGNS = await Members.load('signs');

test.each([...SIGNS])('%s shows one of its declared classes at each place, and texts only in a box', (game, signs) => {
  for (const id of EXAMPLES[game]) {
    const shown = signs.shown(id);
    for (const [name, { places, classes, box }] of Object.entries(signs.layers)) {
      const all = places(describeId(game, id));
      expect(shown[name]).toHaveLength(all.length);
      expect(all.flat().every((units) => Number.isInteger(2 * units))).toBe(true);
      expect(classes).toEqual(expect.arrayContaining(shown[name].map((sign) => [sign].flat()[0])));
      expect(shown[name].some(Array.isArray) && !box).toBe(false);
    }
  }
});
