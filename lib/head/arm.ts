import { Failure } from '../../contracts/messages/failure.ts';
import type { Point } from '../../contracts/messages/geometry.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import { isWhole, type Step } from '../../contracts/rig/motion.ts';
import type { Tool } from '../../contracts/rig/tool.ts';
import { carriageIn, type Fix } from '../camera-model/locate.ts';
import { mappingsOf, requireCalibrated, touchHeightOf, withinReach } from '../camera-model/table-mapping.ts';
import type { Eye } from '../table/eye.ts';
import type { Grip, Picture } from '../table/table.ts';
import { type Head, unlessDisturbed } from './head.ts';
import { home, homeAfterDrift } from './homing.ts';
import { place, takePosition } from './positioning.ts';

/** During a job, both wait while a hand is in view. */
export interface Machine {
  head: Head;
  eye: Eye;
}

const HALF_TURN = 180;
/** Several pixels, and too little to bring the head into the way. */
const VIEW_SHIFT_MM = 2;
/** Over the hover height: clear of a height that was taught wrongly, and near enough to see what the tip is over. */
const REHEARSAL_RISE_MM = 5;

/** Jaws are the same from either side, so a wrist that turns half way round can meet any angle. */
export function wristFor(degrees: number | undefined, tool: Tool): Step[] {
  if (degrees === undefined || tool.type !== 'gripper' || !tool.wrist) return [];
  const least = Math.min(...tool.wrist.degrees);
  const beyond = (((degrees - least) % HALF_TURN) + HALF_TURN) % HALF_TURN;
  return [{ type: 'wrist', degrees: Math.min(least + beyond, Math.max(...tool.wrist.degrees)) }];
}

export function requireBedInView({ seesBed }: Fix): void {
  if (seesBed) return;
  throw new Failure(
    'no-marker',
    'The camera sees neither marker on the bed; uncover them, or calibrate again if it has moved.',
  );
}

/** How a table moves its head. A game with needs of its own extends it, and hands that to `Table.useArm`. */
export class Arm {
  readonly head: Head;
  readonly eye: Eye;
  /** Whether the tool is engaged; it may have caught nothing. */
  isHolding = false;

  constructor({ head, eye }: Machine) {
    this.head = head;
    this.eye = eye;
  }

  /** Once in each run. Everything that can be refused without a motion is; then the rig is homed if it has to be. */
  async begin(): Promise<void> {
    const { head, eye } = this;
    requireCalibrated(head.geometry);
    const model = head.geometry.cameraModel;
    const fix = model && (await eye.fix(model, head.position));
    if (fix && isWhole(head.position)) await takePosition(head, model, fix);
    await home(head, eye);
  }

  async park(): Promise<void> {
    const { head } = this;
    const { look } = head.geometry;
    if (head.hasDriftedFrom([[look.xMm, look.yMm]])) await homeAfterDrift(head);
    const { pose } = head;
    if (pose.xMm === look.xMm && pose.yMm === look.yMm && pose.zMm === look.zMm) return head.settle();
    await head.move('park clear of the view', [{ type: 'move', ...look, aslant: true }]);
  }

  /** While parked. Glare and moire fall on other places once the table has slid a little under the camera, if it can. */
  async shiftView(): Promise<void> {
    const { pose, geometry } = this.head;
    const { movesIn, carriesCamera } = geometry.table;
    if (carriesCamera || !movesIn[0]) return;
    const axis = `${movesIn[0]}Mm` as const;
    const [low, high] = geometry.travel[axis];
    const mm = pose[axis] + (pose[axis] < (low + high) / 2 ? VIEW_SHIFT_MM : -VIEW_SHIFT_MM);
    await this.head.move('look from another place', [{ type: 'move', [axis]: mm }]);
  }

  /** For a frame that is to be read. The bed's markers must vouch for a measured camera. */
  async pictureOf(frame: Frame): Promise<Picture> {
    const { head, eye } = this;
    const model = head.geometry.cameraModel;
    if (!model) return { frame, ...mappingsOf((await eye.sight(frame)).picture, head.geometry, head.carriage) };
    const fix = await eye.fix(model, head.position, frame);
    requireBedInView(fix);
    const carriage = carriageIn(fix, head.carriage);
    await takePosition(head, model, fix);
    return this.pictureFrom(frame, carriage);
  }

  /** For a frame that was taken with the carriage here. */
  async pictureFrom(frame: Frame, carriage: Point): Promise<Picture> {
    return { frame, ...mappingsOf(await this.eye.sizeOf(frame), this.head.geometry, carriage) };
  }

  /** False if a hand kept the tool from the table. */
  async carry(from: Grip, to: Grip): Promise<boolean> {
    const [pick, put] = [this.prepareGrip(from, true), this.prepareGrip(to, false)];
    return (this.isHolding || (await pick())) && put();
  }

  /** Goes over these places, well clear of the table. */
  async trace(path: Point[]): Promise<void> {
    const { head } = this;
    const zMm = Math.min(head.geometry.tool.hoverZMm + REHEARSAL_RISE_MM, head.geometry.travel.zMm[1]);
    for (const place of path) {
      await head.move('rehearse in the air', [{ type: 'move', ...head.aimAt(place), zMm, aslant: true }], {
        goesOn: true,
      });
    }
  }

  /** What the tool holds falls. */
  async switchOff(): Promise<void> {
    if (this.isHolding) await this.head.disengage();
    this.isHolding = false;
  }

  /** At which the tool travels to a grip, and to which it rises afterwards. */
  protected get carryZMm(): number {
    return this.head.geometry.tool.hoverZMm;
  }

  /** Fails at once if the place is out of reach. */
  protected prepareGrip({ at, purpose, zMm, degrees }: Grip, engaged: boolean): () => Promise<boolean> {
    const { head, eye, carryZMm: travelZMm } = this;
    const { tool, playArea } = head.geometry;
    const down: Step = { type: 'move', zMm: zMm ?? touchHeightOf(head.geometry) };
    const [wrist, work] = [wristFor(degrees, tool), { type: 'tool', engaged } as const];
    // What is dropped from above needs no careful aim, and may fall outside the play area.
    const isDrop = !engaged && down.zMm! >= tool.hoverZMm;
    const limits = { ...head.geometry, playArea: isDrop ? undefined : playArea };
    const target = withinReach(at, limits, `The place to ${purpose}`);
    return async () => {
      this.isHolding = true;
      const isDone = await unlessDisturbed(
        isDrop
          ? head.move(purpose, [{ ...down, xMm: target[0], yMm: target[1] }, ...wrist, work])
          : place(head, eye, {
              target,
              purpose,
              travelZMm,
              then: [...wrist, down, work, { type: 'move', zMm: travelZMm }],
            }),
      );
      this.isHolding = isDone === engaged;
      return isDone;
    };
  }
}
