import { expect, test } from 'vitest';
import { outcome } from '../tests/outcome.ts';
import { parseId } from './rules.ts';

test('2x2:4c is refused', () => expect(() => parseId('2x2:4c')).toThrow('from 1 to 3'));

// Both of the corner's neighbours would be black, which cuts it off.
test('3x3:1h has no solution', () => expect(outcome('range', '3x3:1h')).toBe('no-solution'));
