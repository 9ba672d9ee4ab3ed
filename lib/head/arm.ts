import type { Point } from '../../contracts/messages/geometry.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import type { Step } from '../../contracts/rig/motion.ts';
import type { RigGeometry } from '../../contracts/rig/rig.ts';
import { mappingsOf, touchHeightOf, withinReach } from '../camera-model/table-mapping.ts';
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
    return this.pictureFrom(frame, await viewpointOf(this.head, await this.eye.sight(frame)));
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
    const { head, eye } = this;
    const { geometry } = head;
    const { hoverZMm } = geometry.tool;
    const wrist = wristFor(degrees, geometry.tool);
    const tool: Step = { type: 'tool', engaged };
    // What is dropped from above needs no careful aim, and may fall outside the play area.
    if (!engaged && zMm !== undefined && zMm >= hoverZMm) {
      return unlessDisturbed(head.move(purpose, [{ type: 'move', xMm: at[0], yMm: at[1], zMm }, ...wrist, tool]));
    }
    const down: Step = { type: 'move', zMm: zMm ?? touchHeightOf(geometry) };
    const then: Step[] = [...wrist, down, tool, { type: 'move', zMm: hoverZMm }];
    const target = withinReach(at, geometry, `The place to ${purpose}`);
    return unlessDisturbed(place(head, eye, { target, purpose, then }));
  }
}
