// The machines that connecting offers. Each has the shipped profile of its name.
import type { ToolType } from '../../../contracts/rig/tool.ts';

/** What a controller is built into, which settles how it homes and lifts. */
export type Family = 'printer' | 'grbl' | 'ebb' | 'gpio' | 'none';

export interface Preset {
  name: string;
  title: string;
  family: Family;
  /** What such a machine calls itself. */
  model?: RegExp;
  /** The tools that it can carry in place of its profile's. Nothing that a servo lifts can pick things up. */
  otherTools?: Partial<Record<ToolType, object>>;
}

const SUCTION = { hoverZMm: 20, on: 'M106 S255', off: 'M107', settleMs: 400 };
const GRIPPER = {
  hoverZMm: 30,
  close: 'M280 P0 S20',
  open: 'M280 P0 S70',
  wrist: { set: 'M280 P1 S{value}', degrees: [-90, 90], values: [0, 180] },
  jawsMm: { opening: 5, thickness: 0.7, width: 3 },
};
const printer = { family: 'printer', otherTools: { suction: SUCTION, gripper: GRIPPER } } as const;
/** Prusa's firmwares are shipped without servos. */
const prusa = { family: 'printer', otherTools: { suction: SUCTION } } as const;

export const PRESETS: Preset[] = [
  { ...printer, name: 'ender-3', title: 'Ender 3, or another printer whose bed moves to and fro', model: /ender.?3/i },
  { ...printer, name: 'ender-3-v2', title: 'Ender 3 V2', model: /ender.?3.?v2/i },
  { ...prusa, name: 'prusa-mk3', title: 'Prusa MK3', model: /prusa.*mk3/i },
  { ...prusa, name: 'prusa-mini', title: 'Prusa Mini', model: /prusa.*mini/i },
  { ...printer, name: 'voron', title: 'Voron, or another printer whose head moves in X and Y', model: /voron|corexy/i },
  { name: 'grbl-plotter', title: 'Grbl plotter with a pen servo', family: 'grbl' },
  { name: 'axidraw', title: 'AxiDraw, or another EiBotBoard plotter', family: 'ebb' },
  {
    name: 'pi-frame',
    title: 'Raspberry Pi frame',
    family: 'gpio',
    otherTools: { stylus: { hoverZMm: 18, pressMs: 0 } },
  },
  { name: 'manual', title: 'A camera alone: you make the moves', family: 'none' },
];

export const presetsOf = (family: Family): Preset[] => PRESETS.filter((preset) => preset.family === family);

/** A printer that tells neither its model nor its travel is not guessed at: a wrong size runs the head into the frame. */
export function likeliest({ family, model = '', travel }: { family: Family; model?: string; travel?: object }) {
  const presets = presetsOf(family);
  const named = presets.findLast((preset) => preset.model?.test(model));
  return named ?? (travel || presets.length === 1 ? presets[0] : undefined);
}
