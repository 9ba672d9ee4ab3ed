import { Failure } from '../../../../contracts/messages/failure.ts';
import { unlessLate } from '../../../../lib/work/time-limit.ts';
import { beamSearch, type Space } from './beam.ts';

export type { Space };

export interface Limits {
  /** Positions to try for a shorter answer, in all. It is a count and not a time, so that every computer answers alike. */
  effort: number;
  /** No answer is longer. */
  longest?: number;
  /** A sure answer, however long, to be shortened. */
  known?: number[];
}

const MOST_BYTES = 128e6;
const [FIRST_BREADTH, WIDENING] = [4, 4];

/**
 * The shortest answer of ever broader searches. They go on past `effort` until there is one, and end when memory or
 * time does. Fails with `no-solution` only if every position was tried.
 */
export function fewMoves(space: Space, { effort, longest = 1000, known }: Limits, checkTime: () => void): number[] {
  let best = known;
  for (let breadth = FIRST_BREADTH, left = effort; ;) {
    const toBeat = best?.length ?? longest + 1;
    if (breadth * (4 * space.start.length + 8 * toBeat + 64) > MOST_BYTES) break;
    const search = () => beamSearch(space, breadth, toBeat, checkTime);
    const outcome = best ? unlessLate(search) : search();
    if (!outcome) break;
    best = outcome.moves ?? best;
    if (outcome.isExhaustive) {
      if (best) break;
      throw new Failure('no-solution', 'The puzzle has no solution: no sequence of moves completes it.');
    }
    left -= outcome.effort;
    // The last search takes all that is left.
    const affordable = left / outcome.effort;
    if (best && affordable < 1.5) break;
    breadth = Math.floor(breadth * (best && affordable < 3 * WIDENING ? affordable : WIDENING));
  }
  if (best) return best;
  throw new Failure('too-large', 'No solution was found, and a broader search would take too much memory.');
}

/**
 * A job asks again after every few moves of the answer that it was given, and must not be sent another way each time.
 * This gives the rest of the latest answer, if that leads through `space.start`. `rules` is all that a position leaves out.
 */
export function remembering<Position extends Uint8Array | Uint16Array = Uint8Array>() {
  type Replay = { start: Position; play(position: Position, move: number): void };
  let latest: { rules: string; start: Position; moves: number[] } | undefined;
  function restOfLatest(rules: string, space: Replay): number[] | undefined {
    if (latest?.rules !== rules) return undefined;
    const position = latest.start.slice() as Position;
    for (const [done, move] of latest.moves.entries()) {
      space.play(position, move);
      if (position.every((byte, at) => byte === space.start[at])) return latest.moves.slice(done + 1);
    }
    return undefined;
  }
  return (rules: string, space: Replay, search: () => number[]): number[] => {
    const rest = restOfLatest(rules, space);
    if (rest) return rest;
    latest = { rules, start: space.start, moves: search() };
    return latest.moves;
  };
}
