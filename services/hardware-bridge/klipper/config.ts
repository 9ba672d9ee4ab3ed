// What printer.cfg says of limits, homing and macros, from the status objects `configfile` and `toolhead`.
import { z } from 'zod';
import { validate } from '../../../contracts/messages/failure.ts';
import type { HostReport } from '../../../contracts/rig/hosts.ts';
import type { AxisLimits } from '../../../contracts/rig/ramp.ts';

const Corner = z.tuple([z.number(), z.number(), z.number()], z.unknown());

/** Klipper gives the names of sections in lower case, and fills in the defaults. */
const Objects = z.object({
  toolhead: z.object({ axis_minimum: Corner, axis_maximum: Corner, max_velocity: z.number(), max_accel: z.number() }),
  configfile: z.object({
    settings: z.looseObject({
      printer: z.object({
        kinematics: z.string(),
        max_z_velocity: z.number().optional(),
        max_z_accel: z.number().optional(),
      }),
      stepper_z: z.object({ endstop_pin: z.string().optional() }).optional(),
      homing_override: z.object({ axes: z.string().default('XYZ') }).optional(),
      force_move: z.object({ enable_force_move: z.boolean().optional() }).optional(),
      idle_timeout: z.object({ timeout: z.number().optional() }).optional(),
    }),
  }),
});

/** On these, G28 homes just the axes that it names. */
const HOMES_BY_AXIS = /^(limited_)?(cartesian|(hybrid_)?corex[yz])$/;

/** What the driver must know before it homes. */
export interface Homing {
  canPretend: boolean;
  /** Why `G28 X Y` may home Z as well, if it may. */
  zWithXy?: string;
  isZOverBed: boolean;
}

export interface KlipperConfig extends Homing {
  kinematics: string;
  travel: NonNullable<HostReport['travel']>;
  xyLimits: AxisLimits;
  zLimits: AxisLimits;
  macros: string[];
  idleTimeoutS?: number;
}

export function readConfig(status: unknown): KlipperConfig {
  const { toolhead, configfile } = validate(Objects, status, "Klipper's configuration", 'gantry-fault');
  const { settings } = configfile;
  const { kinematics, max_z_velocity = Infinity, max_z_accel = Infinity } = settings.printer;
  const macros = Object.keys(settings).flatMap(
    (section) => /^gcode_macro\s+(\S+)/.exec(section)?.[1]?.toUpperCase() ?? [],
  );
  const overridden = settings.homing_override?.axes.toUpperCase() ?? '';
  // What a script does cannot be told without running it.
  const zWithXy = [
    macros.includes('G28') && 'a macro has replaced G28',
    /[XY]/.test(overridden) && '[homing_override] takes over X or Y',
    !HOMES_BY_AXIS.test(kinematics) && `its kinematics are ${kinematics}`,
  ].find((cause) => cause !== false);
  const hasZSwitch = !(settings.stepper_z?.endstop_pin ?? 'z_virtual_endstop').includes('z_virtual_endstop');
  const span = (axis: 0 | 1 | 2): [number, number] => [toolhead.axis_minimum[axis], toolhead.axis_maximum[axis]];
  const xyLimits = { mmPerS: toolhead.max_velocity, mmPerS2: toolhead.max_accel };
  return {
    kinematics,
    travel: { xMm: span(0), yMm: span(1), zMm: span(2) },
    xyLimits,
    zLimits: { mmPerS: Math.min(xyLimits.mmPerS, max_z_velocity), mmPerS2: Math.min(xyLimits.mmPerS2, max_z_accel) },
    macros,
    idleTimeoutS: settings.idle_timeout?.timeout,
    canPretend: !!settings.force_move?.enable_force_move,
    zWithXy,
    isZOverBed: !!zWithXy || overridden.includes('Z') || 'safe_z_home' in settings || !hasZSwitch,
  };
}
