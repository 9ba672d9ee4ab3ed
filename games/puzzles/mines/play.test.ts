import { expect, test } from 'vitest';
import habitsOf from './play.ts';

const stage = (...marks) => ({ scene: { width: 3, height: 2, marks }, left: [] });
const PROBE = [0.5, 0.5];

test('a number is acted on once two looks have read it, and may not change', () => {
  const { confirm } = habitsOf();
  const looks = [stage('.1~', '.10'), stage('.10', '.10'), stage('.~0', '.10')];
  expect(looks.map((look, at) => confirm(look, looks[at - 1]))).toEqual([false, false, true]);
  expect(() => confirm(stage('.20', '.10'), looks[2])).toThrow('The 1 at row 1, column 2');
});

test('no cell is tapped until a flag has landed where it was aimed', () => {
  const { adapt, landed } = habitsOf();
  const [spots, before] = [[{ inGrid: PROBE, taps: 1 }], stage('...', '...')];
  expect(landed(PROBE, before, before)).toBe(false);
  expect(() => landed(PROBE, before, stage('.F.', '...'))).toThrow('calibration');
  expect(adapt(spots)).toMatchObject([{ isLong: true }]);
  expect(landed(PROBE, before, stage('F..', '...'))).toBe(true);
  expect(adapt(spots)).toEqual(spots);
});
