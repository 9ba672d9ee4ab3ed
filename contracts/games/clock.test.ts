import fc from 'fast-check';
import { expect, test } from 'vitest';
import { afterTurn, shareOf, TimeControl } from './clock.ts';

test('a turn costs its time and earns the increment, unless it took all that was left', () => {
  const control = TimeControl.parse({ incrementMs: 500 });
  expect([0, 999, 1000, 5000].map((tookMs) => afterTurn(control, 1000, tookMs))).toEqual([1500, 501, 0, 0]);
});

test('a player who spends its share on each of 100 moves does not run out', () => {
  const controls = fc.record({
    totalMs: fc.integer({ min: 1000, max: 3_600_000 }),
    incrementMs: fc.integer({ min: 0, max: 60_000 }),
  });
  fc.assert(
    fc.property(controls, (control) => {
      let leftMs = control.totalMs;
      for (let move = 0; move < 100 && leftMs > 0; move++)
        leftMs = afterTurn(control, leftMs, shareOf(control, leftMs));
      expect(leftMs).toBeGreaterThan(0);
    }),
  );
});
