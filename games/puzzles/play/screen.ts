import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { distance, mapQuad, type Point, type Quad } from '../../../contracts/messages/geometry.ts';
import type { Picture, Seen, Surface, Table } from '../../../lib/table/table.ts';
import type { PuzzleEvent, PuzzleJob } from '../schemas/journal.ts';
import type { Scene } from '../schemas/scene.ts';
import type { ScreenQuery, ScreenReport } from '../schemas/screen.ts';
import { checkScreen } from '../subjects.ts';
import type { Spot } from './tap-plan.ts';

/** Less than this may be the machine's own error. */
const LEAST_SHIFT_MM = 3;

export type PuzzleTable = Table<PuzzleJob, PuzzleEvent>;
export type View = Seen<Scene>;

/** A puzzle's grid on the table, from one reading of it to the next. */
export class Screen implements Surface {
  readonly width: number;
  readonly height: number;
  readonly corners: Quad;

  /** With the `last` spot, of which one touch completes the puzzle. After a partial decision it only may. */
  constructor(
    private readonly table: PuzzleTable,
    private readonly view: View,
    private readonly last?: Spot,
    private readonly isPartial = false,
  ) {
    ({ width: this.width, height: this.height } = view.scene);
    this.corners = mapQuad(view.scene.corners, view.toTable);
  }

  /** False if the screen may have gone dark, moved or been covered. */
  async isInPlace(picture: Picture): Promise<boolean> {
    const { isInPlace, isDimmed } = await this.check(picture);
    return isInPlace && !isDimmed;
  }

  /**
   * Android greets the last touch with a dialog, but any other dialog looks much the same. What counts is that the
   * last touch is seen to have taken, beside a dialog: one that dims the screen, or that makes it `unreadable`.
   */
  async showsCompletion(picture: Picture, screen?: 'unreadable'): Promise<boolean> {
    if (!this.last) return false;
    const touched = { at: this.last.inGrid, isTyped: this.last.key !== undefined };
    const { hasTouchTaken = false, isDimmed } = await this.check(picture, touched);
    return hasTouchTaken && (isDimmed || (screen === 'unreadable' && !this.isPartial));
  }

  isLast(inGrid: Point): boolean {
    return !!this.last && distance(this.last.inGrid, inGrid) < 0.5;
  }

  /** Fails if the next reading must not be acted on: what moved the phone may do so again, and a dialog takes taps. */
  async requireUndisturbed(next: View): Promise<void> {
    const shiftMm = Math.max(
      ...next.scene.corners.map((at, corner) => distance(next.toTable(at), this.corners[corner]!)),
    );
    if (shiftMm >= LEAST_SHIFT_MM) {
      const what = `The grid has shifted or turned by ${Math.round(shiftMm)} mm`;
      throw new Failure('table-changed', `${what}; fix the phone in its place, then resume.`);
    }
    if (!(await this.check(next)).isDimmed) return;
    throw new Failure('occluded', 'The screen has dimmed, as it does under a dialog; close that, then resume.');
  }

  /** A moving bed carries the phone through the picture. */
  private check({ frame, toPicture }: Picture, touched?: ScreenQuery['touched']): Promise<ScreenReport> {
    return compare(this.table, this.view, { frame, corners: mapQuad(this.corners, toPicture) }, touched);
  }
}

function compare(
  table: PuzzleTable,
  { frame, scene: { width, height, corners } }: Pick<View, 'frame' | 'scene'>,
  now: ScreenQuery['now'],
  touched?: ScreenQuery['touched'],
): Promise<ScreenReport> {
  return table.call(checkScreen, { size: { width, height }, before: { frame, corners }, now, touched });
}

/** For the first view of a run. The phone may have been moved during a pause, but a dialog still takes taps. */
export async function requireNoNewDialog(table: PuzzleTable, { frame, scene }: View): Promise<void> {
  // A later view than the last that was played may be the very one that showed the dialog.
  let seen, played;
  for await (const entry of table.history()) {
    if (entry.type === 'seen') seen = entry;
    if (entry.type === 'planned') played = seen;
  }
  try {
    if (!played || !(await compare(table, played, { frame, corners: scene.corners })).isDimmed) return;
  } catch (error) {
    // The job's earlier pictures may have been deleted.
    if (isFailure(error, 'not-found')) return;
    throw error;
  }
  const cure = 'close that and resume, or start a new job if only the light has changed';
  throw new Failure('occluded', `The screen is dimmer than before the pause, as it is under a dialog; ${cure}.`);
}
