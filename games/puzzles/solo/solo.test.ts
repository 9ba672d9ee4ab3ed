import { expect, test } from 'vitest';
import { habitsOf } from '../play/habits.ts';
import { outcome } from '../tests/outcome.ts';
import { blocksOf, parseId } from './rules.ts';

const spot = (x, y, more) => ({ inGrid: [x, y], taps: 1, ...more });

test.each([
  ['2x2:5o', 'from 1 to 4'],
  ['4j:p', 'has 2 parts'],
])('%s is refused', (id, reason) => expect(() => parseId(id)).toThrow(reason));

test.each([
  ['2x2:p', 'several-solutions'],
  ['2x2:1_1n', 'no-solution'],
])('%s: %s', (id, expected) => expect(outcome('solo', id)).toBe(expected));

test('blocks lie where the app draws them', () => {
  expect(blocksOf(parseId('2x3:zj'))[1]).toEqual([3, 4, 5, 9, 10, 11]);
});

test('a cell that may still be selected is not tapped until two others have been', () => {
  const habits = habitsOf('solo');
  const [entry, stage] = [spot(0.5, 0.5, { key: '3' }), { scene: { width: 4, height: 4 }, left: [] }];
  expect(habits.adapt([entry], stage)).toEqual([entry]);
  expect(habits.adapt([entry], stage)).toEqual([spot(1.5, 0.5), spot(2.5, 0.5), entry]);
  // After two rounds in vain, a second tap on a cell switches pencil marks.
  expect(habits.adapt([entry], stage).map(({ taps }) => taps)).toEqual([1, 2, 1]);
  expect(habitsOf('solo', true).adapt([entry], stage)).toHaveLength(3);
});
