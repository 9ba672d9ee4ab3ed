import type { HomeRequest } from '../../contracts/bring-up.ts';
import type { Pose } from '../../contracts/motion.ts';
import { narratePosition } from '../../contracts/narration.ts';
import { jogRig } from '../../contracts/subjects.ts';
import { type LabOptions, withPlanner } from './connect.ts';
import { Pendant } from './jog-keys.ts';
import { print, printJson } from './terminal.ts';

export interface JogOptions extends LabOptions {
  x?: number;
  y?: number;
  z?: number;
  to?: boolean;
  tool?: 'on' | 'off';
  wrist?: number;
}

export const showPosition = (position: Partial<Pose>, { json }: LabOptions): void =>
  json ? printJson({ position }) : print(`The tool is ${narratePosition(position)}.`);

export function home({ bedIsEmpty, here, ...options }: LabOptions & Partial<HomeRequest>): Promise<void> {
  return withPlanner(options, async (lab, rig) =>
    showPosition((await lab.home(rig, { bedIsEmpty, here })).position, options),
  );
}

export function jog({ x, y, z, to, tool, wrist, ...options }: JogOptions): Promise<void> {
  return withPlanner(options, async ({ bus }, rig) => {
    const place = (x ?? y ?? z) === undefined ? undefined : { xMm: x, yMm: y, zMm: z };
    if ((place ?? tool ?? wrist) === undefined) await new Pendant(bus, rig).jogUntilEnter();
    const request = { rig, [to ? 'to' : 'by']: place, engage: tool && tool === 'on', wristDegrees: wrist };
    showPosition((await bus.call(jogRig, { rig }, request)).position, options);
  });
}
