import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newProfile, offerOf } from './new-profile.ts';
import { likeliest, PRESETS, presetsOf } from './presets.ts';

const camera = { driver: 'browser', lagMs: 200 };
const link = { driver: 'auto', address: '/dev/ttyUSB0', baudRate: 250_000 };
const presetNamed = (name) => PRESETS.find((preset) => preset.name === name);
const profileOf = (name, found, choices = {}) =>
  newProfile(
    presetNamed(name),
    { family: presetNamed(name).family, link, ...found },
    { name: 'mine', camera, ...choices },
  );

test.each([
  ['Ender-3', 'ender-3'],
  ['Ender-3 V2', 'ender-3-v2'],
  ['Prusa i3 MK3S', 'prusa-mk3'],
  ['Prusa-MINI', 'prusa-mini'],
  ['corexy', 'voron'],
  ['3D Printer', undefined],
])('a printer that calls itself %s, and tells no travel, is taken for %s', (model, name) => {
  expect(likeliest({ family: 'printer', model })?.name).toBe(name);
});

test.each(PRESETS)('$name makes a profile with each of its tools', (preset) => {
  const found = { family: preset.family, link: preset.family === 'gpio' ? undefined : link };
  const { tools } = offerOf(preset, found);
  for (const tool of tools) expect(profileOf(preset.name, found, { tool }).tool.type).toBe(tool);
  expect(profileOf(preset.name, found)).toMatchObject({ name: 'mine', camera });
});

test("a printer's profile stays inside the travel that it tells, and on its bed", () => {
  const span = fc.tuple(fc.integer({ min: -30, max: 3 }), fc.integer({ min: 120, max: 600 }));
  const travels = fc.record({
    xMm: span,
    yMm: span,
    zMm: fc.tuple(fc.constantFrom(-2, 0, 0.15), fc.integer({ min: 40, max: 400 })),
  });
  fc.assert(
    fc.property(fc.constantFrom(...presetsOf('printer')), travels, (preset, told) => {
      const { travel, look } = profileOf(preset.name, { travel: told });
      for (const axis of ['xMm', 'yMm', 'zMm']) {
        expect(travel[axis][0]).toBeGreaterThanOrEqual(Math.max(0, told[axis][0]));
        expect(travel[axis][1]).toBeLessThanOrEqual(told[axis][1]);
      }
      expect(look.yMm).toBe(told.yMm[1] - 5);
    }),
    { numRuns: 30 },
  );
});

test('a Grbl with switches homes by them, and its table begins inside its negative travel', () => {
  const profile = profileOf('grbl-plotter', { travel: { xMm: [-300, 0], yMm: [-215, 0], zMm: [-80, 0] } });
  expect(profile).toMatchObject({
    travel: { xMm: [0, 290], yMm: [0, 205], zMm: [0, 5] },
    homing: { xy: 'switches', z: 'servo', originMm: { xMm: -295, yMm: -210 } },
    gantry: { ...link, zServo: { up: 'M5' } },
  });
});

test('a size beyond what the machine tells is refused, and so is a tool that it cannot carry', () => {
  const travel = { xMm: [0, 220], yMm: [0, 220], zMm: [0, 250] };
  expect(() => profileOf('ender-3', { travel }, { sizeMm: [235, 200] })).toThrow('it travels 220 x 220 mm');
  expect(profileOf('ender-3', { travel }, { sizeMm: [200, 200] }).travel.xMm).toEqual([0, 200]);
  expect(() => profileOf('grbl-plotter', {}, { tool: 'gripper' })).toThrow('has no gripper');
});
