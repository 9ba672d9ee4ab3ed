import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DIALECTS, fixed } from './dialects.ts';

test('a number goes out in fixed notation or not at all', () => {
  fc.assert(
    fc.property(fc.double(), (value) => {
      if (Math.abs(value) < 1e9) expect(fixed(value)).toMatch(/^-?\d+\.\d{3}$/);
      else expect(() => fixed(value)).toThrow('cannot be sent');
    }),
  );
});

test.each([
  ['marlin', 'G1 X1.500 Z0.000 F600.000', 'G4 P250'],
  ['grbl', 'G53 G1 X1.500 Z0.000 F600.000', 'G4 P0.250'],
  ['klipper', 'G1 X1.500 Z0.000 F600.000', 'G4 P250'],
])('%s is told to move and to wait in its own units', (name, move, dwell) => {
  expect([DIALECTS[name].move({ xMm: 1.5, zMm: 1e-7 }, 10), DIALECTS[name].dwell(250)]).toEqual([move, dwell]);
});

test.each([0, -1, NaN])('a speed of %d is refused', (speed) => {
  expect(() => DIALECTS.marlin.move({ xMm: 1 }, speed)).toThrow('cannot be sent');
});
