import { narratePosition } from '../../../contracts/jobs/narration.ts';
import type { HomeRequest } from '../../../contracts/rig/bring-up.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { jogRig } from '../../../contracts/subjects/index.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { type LabOptions, withPlanner } from '../../../lib/terminal/connect.ts';
import { interrupted, print, printJson, tellFailure } from '../../../lib/terminal/terminal.ts';
import { Pendant } from './jog-keys.ts';

export interface JogOptions extends LabOptions {
  x?: number;
  y?: number;
  z?: number;
  to?: boolean;
  tool?: 'on' | 'off';
  wrist?: number;
}

const showPosition = (position: Partial<Pose>, { json }: LabOptions): void =>
  json ? printJson({ position }) : print(`The tool is ${narratePosition(position)}.`);

/** The planner would carry on without this command, so Ctrl-C must halt it. */
function stopOnInterrupt(lab: Lab, rig: string): void {
  void interrupted().then(() => lab.stop(rig).catch(tellFailure));
}

export function home({ bedIsEmpty, here, ...options }: LabOptions & Partial<HomeRequest>): Promise<void> {
  return withPlanner(options, async (lab, rig) => {
    stopOnInterrupt(lab, rig);
    showPosition((await lab.home(rig, { bedIsEmpty, here })).position, options);
  });
}

export function jog({ x, y, z, to, tool, wrist, ...options }: JogOptions): Promise<void> {
  return withPlanner(options, async (lab, rig) => {
    const { bus } = lab;
    const place = (x ?? y ?? z) === undefined ? undefined : { xMm: x, yMm: y, zMm: z };
    if ((place ?? tool ?? wrist) === undefined) await new Pendant(bus, rig).jogUntilEnter();
    else stopOnInterrupt(lab, rig);
    const request = { rig, [to ? 'to' : 'by']: place, engage: tool && tool === 'on', wristDegrees: wrist };
    showPosition((await bus.call(jogRig, { rig }, request)).position, options);
  });
}
