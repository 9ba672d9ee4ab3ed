/** For sending the answer, and for the moments in which another process has the core. */
const RESERVE_MS = 23;
const RESERVE_SHARE = 0.02;
/** A game's clock is spread over this many more moves, so it never runs out. */
const MOVES_AHEAD = 16;
/** Even a move without a search takes a moment, and a long game has a hundred of them. */
const GAME_RESERVE_MS = 300;

/** When a search must stop, for its answer to be there within the budget. */
export const deadlineFor = (began: number, budgetMs: number): number =>
  began + Math.max(budgetMs / 2, budgetMs * (1 - RESERVE_SHARE) - RESERVE_MS);

/** The time for one move, under a limit for each move and what is left of the limit for the game. */
export function budgetFor(turnMs: number, leftMs: number, incrementMs = 0): number {
  const spareMs = leftMs - GAME_RESERVE_MS;
  // The increment comes only after the move, so it cannot be spent from a clock that is nearly empty.
  return Math.max(0, Math.min(turnMs, spareMs / MOVES_AHEAD + incrementMs, spareMs / 2));
}
