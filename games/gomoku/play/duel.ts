// Two programs, or a program and the engine, play each other. Black is the first seat.
import { outcomeFor } from '../../../contracts/games/duel-state.ts';
import type { Outcome } from '../../../contracts/jobs/job.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { type DuelTable, outcomeByForfeit, takeTurn } from '../../../lib/tournaments/duel.ts';
import { moveQuestion } from '../questions.ts';
import { type Colour, DEFAULT_SIZE, printPoint } from '../rules/board.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import { gameOf } from '../rules/position.ts';
import type { GomokuJob, MatchAction, MatchEvent } from '../schemas/match.ts';
import { LONGEST_BUDGET_MS } from '../schemas/messages.ts';
import { chooseMove } from '../subjects.ts';
import { moveAsked } from './programs.ts';

type Board = DuelTable<GomokuJob, MatchEvent>;

const seatOf = (colour: Colour) => (colour === 'black' ? 0 : 1);

/** Undefined while the game goes on. */
export function outcomeOfDuel(job: GomokuJob): Outcome | undefined {
  const outcome = job.match!.position && gameOf(job.match!).outcome;
  return outcome === 'draw' ? 'drawn' : outcome ? outcomeFor(seatOf(outcome)) : outcomeByForfeit(job);
}

export function chooseInDuel(board: Board): Promise<void> {
  const { match, duel } = board.job;
  const { size, rule, position, moves } = match!;
  const seat = seatOf(gameOf(match!).toMove);
  return takeTurn(board, {
    seat,
    kind: moveQuestion,
    question(budgetMs) {
      const { request, check } = moveAsked(match!, budgetMs);
      return { request: { ...request, clockMs: duel!.leftMs[seat] }, check };
    },
    askEngine: (level, budgetMs) =>
      board.call(chooseMove, { size, rule, position, moves, level, budgetMs: Math.min(budgetMs, LONGEST_BUDGET_MS) }),
    moveIn: ({ move }) => printPoint(parsePoint(move)),
  });
}

export async function playVirtually(board: Board): Promise<Outcome> {
  const { position, size = DEFAULT_SIZE } = board.job.match!;
  if (!position) await board.record({ type: 'set-up', size, position: { black: [], white: [], toMove: 'black' } });
  for (;;) {
    const outcome = outcomeOfDuel(board.job);
    if (outcome) return outcome;
    await chooseInDuel(board);
  }
}

/** A person at the table helps the camera, and takes no side. */
export function refuseInDuel({ duel }: GomokuJob, { type }: MatchAction): void {
  if (duel && type !== 'moved' && type !== 'correct')
    throw new Failure('bad-input', 'Two programs play this game; it can only be corrected, paused or cancelled.');
}
