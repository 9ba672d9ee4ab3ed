import { expect, test } from 'vitest';
import { grblTravelIn, modelIn } from './told.ts';

const TRAVEL = ['$130=300.000', '$131=215.000', '$132=80.000'];

test.each([
  ['[VER:1.1h.20190830:] [OPT:V,15,128]', '$22=1', { xMm: [-300, 0], yMm: [-215, 0], zMm: [-80, 0] }],
  ['[VER:1.1h.20190830:] [OPT:V,15,128]', '$22=0', undefined],
  ['[VER:1.1h.20190830:] [OPT:VZ,15,128]', '$22=1', undefined],
  ['[0.9i.20150620:]', '$22=1', undefined],
  ['[VER:3.9 FluidNC v3.9.1:] [OPT:PHS]', '$22=1', undefined],
])('%s with %s travels %j', (build, homing, travel) => {
  expect(grblTravelIn(build.split(/(?<=\]) /), [homing, ...TRAVEL])).toEqual(travel);
});

test('a model may have several words', () => {
  expect(modelIn(['FIRMWARE_NAME:Marlin MACHINE_TYPE:Prusa i3 MK3S EXTRUDER_COUNT:1', 'ok'])).toBe('Prusa i3 MK3S');
});
