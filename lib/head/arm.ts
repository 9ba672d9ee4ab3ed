import type { Point } from '../../contracts/messages/geometry.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import type { Step } from '../../contracts/rig/motion.ts';
import type { RigGeometry } from '../../contracts/rig/rig.ts';
import { mappingsOf, requireReach, touchHeightOf } from '../camera-model/table-mapping.ts';
import type { Eye } from '../table/eye.ts';
import type { Grip, Picture } from '../table/table.ts';
import { type Head, unlessDisturbed } from './head.ts';
import { place } from './positioning.ts';
import { getReady, park, viewpointOf } from './routines.ts';

/** Both keep still, or wait, while a hand is in view. */
export interface Machine {
  head: Head;
  eye: Eye;
}

const HALF_TURN = 180;

/** Jaws are the same from either side, so a wrist that turns half way round can meet any angle. */
export function wristFor(degrees: number | undefined, tool: RigGeometry['tool']): Step[] {
  if (degrees === undefined || tool.type !== 'gripper' || !tool.wrist) return [];
  const least = Math.min(...tool.wrist.degrees);
  const beyond = (((degrees - least) % HALF_TURN) + HALF_TURN) % HALF_TURN;
  return [{ type: 'wrist', degrees: Math.min(least + beyond, Math.max(...tool.wrist.degrees)) }];
}

/** How a table moves its head. A game with needs of its own extends it, and hands that to `Table.useArm`. */
export class Arm {
  readonly head: Head;
  readonly eye: Eye;

  constructor({ head, eye }: Machine) {
    this.head = head;
    this.eye = eye;
  }

  /** Once in each run of a job, before anything else moves. */
  begin(): Promise<void> {
    return getReady(this.head, this.eye);
  }

  park(): Promise<void> {
    return park(this.head);
  }

  /** For a frame that was taken while parked. */
  async pictureOf(frame: Frame): Promise<Picture> {
    const sighting = await this.eye.sight(frame);
    return this.pictureFrom(frame, await viewpointOf(this.head, sighting));
  }

  /** For a frame that was taken with the carriage here. */
  async pictureFrom(frame: Frame, carriage: Point): Promise<Picture> {
    return { frame, ...mappingsOf(await this.eye.sizeOf(frame), this.head.geometry, carriage) };
  }

  /** False if a hand kept the tool from the table. */
  pick(from: Grip): Promise<boolean> {
    return this.work(from, true);
  }

  put(to: Grip): Promise<boolean> {
    return this.work(to, false);
  }

  private work({ at, purpose, zMm, degrees }: Grip, engaged: boolean): Promise<boolean> {
    const { geometry } = this.head;
    requireReach(at, geometry, `The place to ${purpose}`);
    const then: Step[] = [
      ...wristFor(degrees, geometry.tool),
      { type: 'move', zMm: zMm ?? touchHeightOf(geometry) },
      { type: 'tool', engaged },
      { type: 'move', zMm: geometry.tool.hoverZMm },
    ];
    return unlessDisturbed(place(this.head, this.eye, { target: at, purpose, then }));
  }
}
