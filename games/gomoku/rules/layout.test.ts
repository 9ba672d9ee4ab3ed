import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut, offsetOf } from './layout.ts';

const bedMm = [220, 220];

test.each([
  [9, 12],
  [15, 9],
  [19, 7],
])('on a 220 mm bed, a board of %i has %i mm stones', (size, stoneMm) => {
  expect(layOut({ size, bedMm })).toMatchObject({ stoneMm, tray: { xMm: [15, 205], yMm: [168, 210] } });
});

test('a board that does not fit is refused, with the largest stone that would', () => {
  expect(() => layOut({ size: 15, bedMm, stoneMm: 22 })).toThrow('the largest that fit are 9 mm');
  expect(() => layOut({ size: 19, bedMm: [120, 120] })).toThrow('choose a smaller board');
});

test('every stone lies on the bed, clear of the tray and the markers', () => {
  const side = fc.integer({ min: 220, max: 600 });
  fc.assert(
    fc.property(fc.integer({ min: 5, max: 22 }), side, side, (size, widthMm, depthMm) => {
      const layout = layOut({ size, bedMm: [widthMm, depthMm] });
      const radius = layout.stoneMm / 2;
      const isMisplaced = (at) => {
        const offset = offsetOf(layout, { column: at % size, row: Math.floor(at / size) });
        const [x, y] = offset.map((mm, axis) => mm + layout.centre[axis]);
        const isOnMarker = ([u, v]) => Math.max(Math.abs(u - x), Math.abs(v - y)) < 10.99 + radius;
        const room = Math.min(x, y, widthMm - x, layout.tray.yMm[0] - y);
        return room < radius || Object.values(layout.markers).some(isOnMarker);
      };
      expect([...Array(size * size).keys()].filter(isMisplaced)).toEqual([]);
    }),
  );
});
