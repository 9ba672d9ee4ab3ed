// How a firmware speeds a move up and slows it down.
import { AXES, type Pose } from '../../contracts/rig/motion.ts';
import type { AxisLimits } from '../../contracts/rig/ramp.ts';
import { isStraightOn, lengthBetween } from '../machine/poses.ts';

export interface QueuedMove {
  to: Pose;
  mmPerS: number;
}

interface Ramp {
  ms: number;
  /** The share of the way that is behind it after this share of its time. */
  progress: (share: number) => number;
  exitMmPerS: number;
}

/**
 * For the first of these moves, as fast as the slowest axis allows. As in Marlin, it ends at a speed from which it can
 * stop within the moves that were queued when it began. Unlike Marlin, it stops at every corner.
 */
export function rampOf(from: Pose, moves: QueuedMove[], limits: Record<keyof Pose, AxisLimits>, entry = 0): Ramp {
  const { to } = moves[0]!;
  const mm = lengthBetween(from, to);
  if (mm === 0) return { ms: 0, progress: (share) => share, exitMmPerS: 0 };
  const least = (limit: keyof AxisLimits) =>
    Math.min(...AXES.map((axis) => (limits[axis][limit] * mm) / Math.abs(to[axis] - from[axis])));
  const [fastest, push] = [least('mmPerS'), least('mmPerS2')];

  const endOf = (index: number) => moves[index]?.to ?? from;
  const corner = moves.findIndex(
    (move, index) => index > 0 && !isStraightOn(endOf(index - 2), endOf(index - 1), move.to),
  );
  let exit = 0;
  for (let index = (corner < 0 ? moves.length : corner) - 1; index > 0; index--) {
    const stoppable = Math.sqrt(exit ** 2 + 2 * push * lengthBetween(endOf(index - 1), endOf(index)));
    exit = Math.min(stoppable, moves[index]!.mmPerS, moves[index - 1]!.mmPerS, fastest);
  }
  exit = Math.min(exit, Math.sqrt(entry ** 2 + 2 * push * mm));

  const reachable = Math.sqrt(push * mm + (entry ** 2 + exit ** 2) / 2);
  const peak = Math.max(entry, Math.min(moves[0]!.mmPerS, fastest, reachable));
  const [upS, downS] = [(peak - entry) / push, (peak - exit) / push];
  const [upMm, downMm] = [(upS * (entry + peak)) / 2, (downS * (exit + peak)) / 2];
  const seconds = upS + downS + Math.max(0, mm - upMm - downMm) / peak;
  function progress(share: number): number {
    const [doneS, leftS] = [share * seconds, (1 - share) * seconds];
    if (leftS <= downS) return Math.max(0, 1 - (leftS * (exit + (push * leftS) / 2)) / mm);
    return (doneS < upS ? doneS * (entry + (push * doneS) / 2) : upMm + peak * (doneS - upS)) / mm;
  }
  return { ms: 1000 * seconds, progress, exitMmPerS: exit };
}
