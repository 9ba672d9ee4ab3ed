import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { parseId } from './rules.ts';

test('2x2:_c,1,0,1 is refused', () => expect(() => parseId('2x2:_c,1,0,1')).toThrow('4 counts'));

test.each([
  ['3x2:_ac,1,0,1,0,1', 'no-solution'],
  ['3x2:_ac,1,0,1,0,2', 'solved'],
  ['3x2:_ac,1,1,0,1,1', 'no-solution'],
])('%s: %s', (id, expected) => expect(outcome('tents', id)).toBe(expected));
