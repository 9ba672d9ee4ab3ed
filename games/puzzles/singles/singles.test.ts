import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { solve } from '../think/solve.ts';
import { parseId } from './rules.ts';

test('a number is at most the longer side', () => expect(() => parseId('2x2:1231')).toThrow('from 1 to 2'));

test.each([
  ['2x2:1112', 'solved'],
  ['2x2:1111', 'no-solution'],
  ['2x2:1221', 'several-solutions'],
])('%s: %s', (id, expected) => expect(outcome('singles', id)).toBe(expected));

test('a ring turns black by two taps, and a wrong black cell goes by one', () => {
  const { gestures } = solve({ game: 'singles', id: '2x2:1112', marks: ['o#', 'o.'] }, 20_000);
  expect(gestures.map(({ type, x }) => `${type} ${x}`)).toEqual(['tap 0.5', 'tap 0.5', 'tap 1.5']);
});
