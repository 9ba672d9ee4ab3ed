import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { parseId, printId } from './rules.ts';

test('3x3:za is refused', () => expect(() => parseId('3x3:za')).toThrow('outside the 3x3 grid'));

test.each([
  ['3x3:a', 'no-solution'],
  ['3x3:m', 'solved'],
])('%s: %s', (id, expected) => expect(outcome('galaxies', id)).toBe(expected));

test('dots are printed and read back unchanged', () => {
  const size = { width: 9, height: 9 };
  const isDot = (weight) => fc.oneof(fc.constant(true), { arbitrary: fc.constant(false), weight });
  const places = fc.constantFrom(1, 40).chain((weight) => fc.array(isDot(weight), { minLength: 81, maxLength: 81 }));
  fc.assert(
    fc.property(places, (things) => {
      const dots = things.flatMap((is, at) => (is ? [{ x: ((at % 9) + 1) / 2, y: Math.floor(at / 9) + 0.5 }] : []));
      expect(parseId(printId({ ...size, dots })).dots).toEqual(dots);
    }),
  );
});
