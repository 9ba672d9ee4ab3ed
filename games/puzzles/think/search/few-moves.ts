import { Failure } from '../../../../contracts/messages/failure.ts';
import { unlessLate } from '../../../../lib/work/time-limit.ts';
import { beamSearch, type Outcome, positionAfter, type Space } from './beam.ts';

export type { Space };

export interface Limits {
  /** Positions to try for a shorter answer, in all. It is a count and not a time, so that every computer answers alike. */
  effort: number;
  /** No answer is longer. */
  longest?: number;
  /** A sure answer, however long, to be shortened. */
  known?: number[];
  /** For a puzzle in which a search that has failed at this breadth seldom succeeds at a greater one. */
  broadest?: number;
  /** Most searches that fail do so in their last moves, of which there are few to choose from. */
  hasEndgame?: boolean;
}

const MOST_BYTES = 128e6;
const [FIRST_BREADTH, WIDENING] = [4, 4];
/** Of the moves to a dead end, this share is taken back, and searched for again so many times as broadly. */
const ENDGAME = { share: 0.2, widening: 16 };

function withBroaderEnd(
  space: Space,
  failed: Outcome,
  breadth: number,
  toBeat: number,
  checkTime: () => void,
): Outcome {
  if (failed.moves || !failed.deadEnd) return failed;
  const opening = failed.deadEnd.slice(0, -Math.ceil(ENDGAME.share * failed.deadEnd.length));
  const rest = { ...space, start: positionAfter(space, opening) };
  const { moves, effort } = beamSearch(rest, ENDGAME.widening * breadth, toBeat - opening.length, checkTime);
  return { moves: moves && [...opening, ...moves], isExhaustive: false, effort: failed.effort + effort };
}

/**
 * The shortest answer of ever broader searches. They go on past `effort` until there is one, and end when memory or
 * time does. Fails with `no-solution` only if every position was tried.
 */
export function fewMoves(space: Space, limits: Limits, checkTime: () => void): number[] {
  const { effort, longest = 1000, known, hasEndgame, broadest = Infinity } = limits;
  let best = known;
  for (let breadth = FIRST_BREADTH, left = effort; ;) {
    const toBeat = best?.length ?? longest + 1;
    const bytes = breadth * (4 * space.start.length + 8 * toBeat + 64);
    if (bytes > MOST_BYTES || breadth > broadest) break;
    const search = () => beamSearch(space, breadth, toBeat, checkTime);
    let outcome = best ? unlessLate(search) : search();
    if (!outcome) break;
    if (!best && hasEndgame && ENDGAME.widening * bytes < MOST_BYTES)
      outcome = withBroaderEnd(space, outcome, breadth, toBeat, checkTime);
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
  throw new Failure('too-large', 'No solution was found, and a broader search would take too much time or memory.');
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
