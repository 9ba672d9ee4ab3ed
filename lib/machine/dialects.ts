// How each firmware is asked to move, as text. The drivers send these lines, and `solve --gcode` writes them.
import { Failure } from '../../contracts/messages/failure.ts';
import type { FirmwareName } from '../../contracts/rig/devices.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import { letterOf } from '../../contracts/jobs/narration.ts';
import { axesOf } from './poses.ts';

export interface Dialect {
  /** Millimetres, absolute positions, and on Marlin motors that stay on. */
  setup: string[];
  move(target: Partial<Pose>, speedMmPerS: number): string;
  dwell(ms: number): string;
  /** Is answered only once the machine is at rest. */
  settle: string;
}

/** Marlin reads `X1e-7` as X1 and skips `XNaN`, so numbers go out in fixed notation or not at all. */
export function fixed(value: number): string {
  if (!(Math.abs(value) < 1e9)) throw new RangeError(`${value} cannot be sent as G-code.`);
  return value.toFixed(3);
}

function straightLine(target: Partial<Pose>, speedMmPerS: number): string {
  if (!(speedMmPerS > 0)) throw new RangeError(`A speed of ${speedMmPerS} mm/s cannot be sent as G-code.`);
  const words = axesOf(target).map((axis) => letterOf(axis) + fixed(target[axis]!));
  return ['G1', ...words, `F${fixed(speedMmPerS * 60)}`].join(' ');
}

const dwellInMs = (ms: number) => `G4 P${parseInt(fixed(ms))}`;

export const DIALECTS: Record<FirmwareName, Dialect> = {
  marlin: { setup: ['G21', 'G90', 'M84 S0'], move: straightLine, dwell: dwellInMs, settle: 'M400' },
  grbl: {
    setup: ['G21 G90 G94'],
    // G53 is the machine's own coordinates, whatever work offsets another program has stored.
    move: (target, speedMmPerS) => `G53 ${straightLine(target, speedMmPerS)}`,
    dwell: (ms) => `G4 P${fixed(ms / 1000)}`,
    settle: 'G4 P0',
  },
  klipper: {
    // Here M84 would switch the motors off. The idle time-out stays as it is, for it also guards the heaters.
    setup: ['G21', 'G90', 'M220 S100'],
    move: straightLine,
    dwell: dwellInMs,
    settle: 'M400',
  },
  ebb: {
    setup: [],
    move() {
      throw new Failure('invalid-config', 'An EiBotBoard knows no G-code.');
    },
    dwell: (ms) => `SM,${parseInt(fixed(ms))},0,0`,
    // Its driver asks this again and again, until the answer is "at rest".
    settle: 'QM',
  },
};
