// A mark that stays unclear is settled by what the job has just done, where the two agree.
import { isFailure } from '../../../contracts/messages/failure.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import type { Caller } from '../../../lib/table/table.ts';
import { LOOK_ATTEMPTS } from '../../../lib/table/watch.ts';
import type { Doubt, Hints, Scene } from '../schemas/scene.ts';
import { solvePuzzle } from '../subjects.ts';
import { readPuzzle } from './reading.ts';
import { isSameSpot, type Spot, touchesOf, visitsOf } from './tap-plan.ts';

/** What was left to do at the last look, and the part of it that has been tapped since. */
export interface Round {
  left: Spot[];
  tapped: Spot[];
}

const tapsAt = (spots: Spot[], { inGrid }: Spot) => touchesOf(spots.filter((spot) => isSameSpot(spot.inGrid, inGrid)));

/** Any tap may have missed, but nothing else has changed. */
const explains = ({ left, tapped }: Round, now: Spot[]) =>
  [...left, ...now].every((spot) => {
    const done = tapsAt(left, spot) - tapsAt(now, spot);
    return done >= 0 && done <= tapsAt(tapped, spot);
  });

/** Reads the pictures of one look. If all are unsure of a mark but lean the same way, the last round may settle it. */
export function readerOfLook(call: Caller, round: Round | undefined) {
  const leanings: string[] = [];
  return async (frame: Frame, hints: Hints): Promise<Scene> => {
    try {
      return await readPuzzle(call, frame, hints);
    } catch (error) {
      if (!round || !hints.id || !isFailure(error, 'unsure') || !error.doubt) throw error;
      leanings.push(String((error.doubt as Doubt).marks));
      if (leanings.length < LOOK_ATTEMPTS || new Set(leanings).size > 1) throw error;
      const scene = await readPuzzle(call, frame, { ...hints, keepDoubts: true });
      const { decision } = await call(solvePuzzle, { puzzle: scene });
      if (explains(round, visitsOf(decision.gestures))) return scene;
      throw error;
    }
  };
}
