import { clamp, type Point } from '../../contracts/messages/geometry.ts';

/** Enough for the last long move to be among them, after many fine jogs. */
const REMEMBERED_MOVES = 32;

/** How far each motor is ahead of the carriage: play that the next move the other way must take up first. */
export function slackAfter(moves: readonly Point[], backlashMm: Point): Point {
  return backlashMm.map((play, axis) =>
    moves.reduce((slack, move) => clamp(slack + move[axis]!, -Math.abs(play) / 2, Math.abs(play) / 2), 0),
  ) as Point;
}

/** What a rig's moves say about how far its position can be trusted. It outlasts a job, but not the planner. */
export class Odometer {
  moves: Point[] = [];
  /** Set once a machine that was calibrated as accurate has been seen out of place. */
  hasSlipped = false;
  /** By how much the camera has found Z too high, in all, since it was homed. */
  zLostMm = 0;
  /** By how much the firmware's count is ahead of what the camera has found, since X and Y were homed. */
  lostMm: Point = [0, 0];
  /** For each axis, since it was last homed or seen. Errors of separate moves add as squares. */
  private squaredMm: Point = [Infinity, Infinity];

  /** The legs of one travel err alike, so a leg that `continues` one makes it longer. */
  add(leg: Point, continues = false): void {
    if (leg[0] === 0 && leg[1] === 0) return;
    const before = (continues && this.moves.at(-1)) || [0, 0];
    const move: Point = [before[0] + leg[0], before[1] + leg[1]];
    this.moves = [...(continues ? this.moves.slice(0, -1) : this.moves), move].slice(-REMEMBERED_MOVES);
    this.squaredMm = this.squaredMm.map((sum, axis) => sum + move[axis]! ** 2 - before[axis]! ** 2) as Point;
  }

  confirm(axis: number): void {
    this.squaredMm[axis] = 0;
  }

  restart(): void {
    this.moves = [];
    this.squaredMm = [0, 0];
  }

  /** The standard error of the position after one more move, on a machine whose moves err by the share `slip`. */
  doubtMm(slip: number, move: Point): number {
    return slip === 0 ? 0 : slip * Math.sqrt(this.squaredMm[0] + this.squaredMm[1] + move[0] ** 2 + move[1] ** 2);
  }
}
