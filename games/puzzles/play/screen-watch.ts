import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { distance, mapQuad, type Point, type Quad, rectangle } from '../../../contracts/messages/geometry.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import { gridToTable, pictureToTable, tableToPicture } from '../../../lib/camera-model/table-mapping.ts';
import { park } from '../../../lib/head/routines.ts';
import { readJournal } from '../../../lib/storage/journal.ts';
import type { Robot, View } from '../../../lib/table/robot.ts';
import type { ScreenQuery, ScreenReport } from '../schemas/screen.ts';
import { checkScreen } from '../subjects.ts';
import type { Spot } from './tap-plan.ts';

/** A glance costs the camera's lag, and no travel. */
const TOUCHES_BETWEEN_GLANCES = 8;
/** Less than this may be the machine's own error. */
const LEAST_SHIFT_MM = 3;

/** Keeps an eye on a screen from one reading of it to the next. */
export class ScreenWatch {
  private touches = 0;

  /** With the `last` spot, of which one touch completes the puzzle. */
  constructor(
    private readonly robot: Robot,
    private readonly view: View,
    private readonly last?: Spot,
  ) {}

  /** False if the screen may have gone dark, moved or been covered. The head stays where it is. */
  async allows(touches: number): Promise<boolean> {
    if (this.touches + touches > TOUCHES_BETWEEN_GLANCES) {
      const { isInPlace, isDimmed } = await this.check(await this.robot.eye.captureClear());
      if (!isInPlace || isDimmed) return false;
      this.touches = 0;
    }
    this.touches += touches;
    return true;
  }

  /**
   * Android greets the last touch with a dialog, but any other dialog looks much the same. What counts is that the
   * last touch is seen to have taken, beside a dialog: one that dims the screen, or that makes it `unreadable`.
   */
  async showsCompletion(screen?: 'unreadable'): Promise<boolean> {
    const { robot, last } = this;
    if (!last) return false;
    if (robot.head) await park(robot.head);
    const touched = { at: last.inGrid, isTyped: last.key !== undefined };
    const { hasTouchTaken = false, isDimmed } = await this.check(await robot.eye.captureClear(), touched);
    return hasTouchTaken && (isDimmed || screen === 'unreadable');
  }

  isLast(inGrid: Point): boolean {
    return !!this.last && distance(this.last.inGrid, inGrid) < 0.5;
  }

  /** Fails if the next reading must not be acted on: what moved the phone may do so again, and a dialog takes taps. */
  async requireUndisturbed(next: View): Promise<void> {
    const [before, after] = [this.onTable(this.view), this.onTable(next)];
    const shiftMm = Math.max(...after.map((corner, at) => distance(corner, before[at]!)));
    if (shiftMm >= LEAST_SHIFT_MM) {
      const what = `The grid has shifted or turned by ${Math.round(shiftMm)} mm`;
      throw new Failure('table-changed', `${what}; fix the phone in its place, then resume.`);
    }
    if (!(await this.check(next.frame)).isDimmed) return;
    throw new Failure('occluded', 'The screen has dimmed, as it does under a dialog; close that, then resume.');
  }

  private onTable({ scene, viewpoint }: View): Quad {
    return mapQuad(rectangle(scene.width, scene.height), gridToTable(scene, this.robot.head!.geometry, viewpoint));
  }

  private check(frame: Frame, touched?: ScreenQuery['touched']): Promise<ScreenReport> {
    return compare(this.robot, this.view, { frame, corners: this.cornersNow() }, touched);
  }

  /** A moving bed carries the phone through the picture. */
  private cornersNow(): Quad {
    const { head } = this.robot;
    const { scene, viewpoint } = this.view;
    if (!head || !viewpoint) return scene.corners;
    const then = pictureToTable(scene.picture, head.geometry, viewpoint);
    const now = tableToPicture(scene.picture, head.geometry, head.carriage);
    return mapQuad(scene.corners, (pixel) => now(then(pixel)));
  }
}

function compare(
  { run }: Robot,
  { frame, scene }: View,
  now: ScreenQuery['now'],
  touched?: ScreenQuery['touched'],
): Promise<ScreenReport> {
  const { width, height, corners } = scene;
  return run.bus.call(
    checkScreen,
    run.address,
    { size: { width, height }, before: { frame, corners }, now, touched },
    run,
  );
}

/** For the first view of a run. The phone may have been moved during a pause, but a dialog still takes taps. */
export async function requireNoNewDialog(robot: Robot, { frame, scene }: View): Promise<void> {
  const played = await lastPlayedView(robot);
  try {
    if (!played || !(await compare(robot, played, { frame, corners: scene.corners })).isDimmed) return;
  } catch (error) {
    // The job's earlier pictures may have been deleted.
    if (isFailure(error, 'not-found')) return;
    throw error;
  }
  const cure = 'close that and resume, or start a new job if only the light has changed';
  throw new Failure('occluded', `The screen is dimmer than before the pause, as it is under a dialog; ${cure}.`);
}

/** A later view may be the very one that showed the dialog. */
async function lastPlayedView({ run, job }: Robot): Promise<View | undefined> {
  let seen: View | undefined;
  let played: View | undefined;
  for await (const { event } of readJournal(run.bus, { rig: job.rig, job: job.job }, { signal: run.signal })) {
    if (event.type === 'seen') seen = event;
    if (event.type === 'planned') played = seen;
  }
  return played;
}
