import { expect, test } from 'vitest';
import { readConfig } from './config.ts';

const toolhead = { axis_minimum: [-5, 0, -2, 0], axis_maximum: [235, 230, 250, 0], max_velocity: 300, max_accel: 3000 };
const ENDER = {
  printer: { kinematics: 'cartesian', max_z_velocity: 5, max_z_accel: 100 },
  stepper_z: { endstop_pin: '^PA7' },
};
const configOf = (sections) => readConfig({ toolhead, configfile: { settings: { ...ENDER, ...sections } } });

test('limits and macros are read', () => {
  expect(configOf({ 'gcode_macro pen_up': {}, force_move: { enable_force_move: true } })).toMatchObject({
    travel: { xMm: [-5, 235], yMm: [0, 230], zMm: [-2, 250] },
    xyLimits: { mmPerS: 300, mmPerS2: 3000 },
    zLimits: { mmPerS: 5, mmPerS2: 100 },
    macros: ['PEN_UP'],
    canPretend: true,
  });
});

test.each([
  ['switches', {}, false, false],
  ['a probe that does not home Z', { probe: {} }, false, false],
  ['a probe', { stepper_z: { endstop_pin: 'probe:z_virtual_endstop' } }, false, true],
  ['[safe_z_home]', { safe_z_home: {} }, false, true],
  ['[homing_override] for Z alone', { homing_override: { axes: 'z' } }, false, true],
  ['[homing_override]', { homing_override: { axes: 'XYZ' } }, true, true],
  ['[homing_override] for Y, whose script may do anything', { homing_override: { axes: 'y' } }, true, true],
  ['a macro for G28', { 'gcode_macro g28': {} }, true, true],
  ['a delta', { printer: { kinematics: 'delta' }, stepper_z: undefined }, true, true],
  ['kinematics that are not known', { printer: { kinematics: 'scara' } }, true, true],
])('homing with %s', (_, sections, homesZWithXy, isZOverBed) => {
  const config = configOf(sections);
  expect([!!config.zWithXy, config.isZOverBed]).toEqual([homesZWithXy, isZOverBed]);
});

test('a configuration without limits is refused, not guessed at', () => {
  expect(() => readConfig({ toolhead: {}, configfile: { settings: ENDER } })).toThrow('toolhead.axis_minimum');
});
