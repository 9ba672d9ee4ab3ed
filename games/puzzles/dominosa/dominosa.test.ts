import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { parseId } from './rules.ts';

test.each([
  ['1:00111', 'describes 5 cells'],
  ['1:001112', '0 does not'],
  ['99:0', 'from 1 to 62'],
])('%s is refused', (id, reason) => expect(() => parseId(id)).toThrow(reason));

test.each([
  ['1:010101', 'no-solution'],
  ['1:001110', 'solved'],
  ['1:000111', 'several-solutions'],
])('%s: %s', (id, expected) => expect(outcome('dominosa', id)).toBe(expected));
