import fc from 'fast-check';
import { expect, test } from 'vitest';
import { regionsBetween } from '../rules/regions.ts';
import { outcome } from '../tests/outcome.ts';
import { parseId, printId } from './rules.ts';

test('a digit that the app would not take is refused', () => expect(() => parseId('2x2:4c')).toThrow('from 1 to 3'));

test('the solver agrees with trying every filling of a small grid', () => {
  const size = { width: 4, height: 2 };
  const isFull = (digits) =>
    regionsBetween(size, (cell, next) => digits[cell] !== digits[next]).every(
      (cells) => cells.length === digits[cells[0]],
    );
  const patchIsAlone = (digits, cell) =>
    digits[cell] !== 1 || ![digits[cell - 4], cell % 4 && digits[cell - 1]].includes(1);
  const extend = (digits) =>
    digits.length === 8
      ? [digits].filter((all) => [2, 3, 4].every((n) => all.filter((one) => one === n).length % n === 0) && isFull(all))
      : [1, 2, 3, 4]
          .map((digit) => [...digits, digit])
          .filter((next) => patchIsAlone(next, digits.length))
          .flatMap(extend);
  const fillings = extend([]);
  const anyClues = fc.array(fc.constantFrom(null, null, null, null, null, null, 1, 2, 3, 4), {
    minLength: 8,
    maxLength: 8,
  });
  fc.assert(
    fc.property(anyClues, (clues) => {
      const fitting = fillings.filter((digits) => clues.every((clue, cell) => !clue || clue === digits[cell]));
      const expected = ['no-solution', 'solved'][fitting.length] ?? 'several-solutions';
      expect(outcome('filling', printId({ ...size, clues }))).toBe(expected);
    }),
    { seed: 1 },
  );
});
