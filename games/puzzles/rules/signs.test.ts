import { expect, test } from 'vitest';
import { SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { gameOf } from '../../../lib/imaging/grid/grid.ts';
import { SAMPLES_BY_KIND } from '../bench/samples.ts';
import { Members } from '../members.ts';
import { describeId } from './notations.ts';
import { withVariants } from './signs.ts';

const SIGNS = await Members.load('signs');

test.each([...SIGNS].flatMap(([game, signs]) => withVariants(game, signs)))(
  '%s shows one of its declared classes at each place, and texts only in a box',
  (kind, signs) => {
    for (const id of SAMPLES_BY_KIND.get(kind).ids) {
      const shown = signs.shown(id);
      for (const [name, { places, classes, box }] of Object.entries(signs.layers)) {
        const all = places(describeId(gameOf(kind), id));
        expect(shown[name]).toHaveLength(all.length);
        expect(shown[name].some(Array.isArray) && !box).toBe(false);
        if (classes.length === 0) continue;
        expect(classes).not.toContain(SOMETHING_ELSE);
        expect(all.flat().every((units) => Number.isInteger(2 * units))).toBe(true);
        expect(classes).toEqual(expect.arrayContaining(shown[name].map((sign) => [sign].flat()[0])));
      }
    }
  },
);
