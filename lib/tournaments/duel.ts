// One turn of a duel, on a rig or on a virtual board: who is asked, for how long, and what counts as a forfeit.
import type { z } from 'zod';
import { shareOf } from '../../contracts/games/clock.ts';
import type { Entry } from '../../contracts/games/definition.ts';
import { outcomeFor, rivalOf } from '../../contracts/games/duel-state.ts';
import type { Duel, Seat } from '../../contracts/games/duel.ts';
import type { Job, JobEvent, Outcome } from '../../contracts/jobs/job.ts';
import { Failure, isFailure } from '../../contracts/messages/failure.ts';
import { LONGEST_ANSWER_MS, type QuestionKind } from '../../contracts/programs/program.ts';
import type { Check } from '../programs/answers.ts';
import type { Table } from '../table/table.ts';

/** All that a virtual board has of a table. */
export type DuelTable<State extends Job = Job, Own extends Entry = Entry> = Pick<
  Table<State, Own>,
  'job' | 'call' | 'consult' | 'record'
>;

/** `budgetMs` is the share of the clock that a player had better spend. */
export interface Turn<Kind extends QuestionKind> {
  seat: Seat;
  kind: Kind;
  question(budgetMs: number): { request: z.input<Kind['request']>; check: Check<Kind> };
  askEngine(level: number, budgetMs: number): Promise<z.output<Kind['answer']>>;
  /** In the game's notation. */
  moveIn(answer: z.output<Kind['answer']>): string;
}

/** Undefined unless a player has forfeited. */
export const outcomeByForfeit = ({ duel }: Job): Outcome | undefined =>
  duel?.forfeit && outcomeFor(rivalOf(duel.forfeit.seat));

/** Journals the player's move as `duel-move`, or else `duel-forfeit`. Fails only for the lab's own trouble. */
export async function takeTurn<Kind extends QuestionKind>(table: DuelTable, turn: Turn<Kind>): Promise<void> {
  const { seat } = turn;
  const duel = table.job.duel!;
  const { name: player, level } = duel.players[seat];
  let entry: JobEvent;
  try {
    const { answer, ...spent } = await (level ? askEngine(duel, turn, level) : askProgram(table, duel, turn));
    entry = { type: 'duel-move', seat, player, move: turn.moveIn(answer), ...spent };
  } catch (error) {
    if (!isFailure(error, 'no-program', 'slow-program', 'bad-answer')) throw error;
    entry = { type: 'duel-forfeit', seat, player, reason: { code: error.code, message: error.message } };
  }
  await table.record(entry);
}

/** Its wait for a busy solver is not charged. */
async function askEngine<Kind extends QuestionKind>({ clock, leftMs }: Duel, turn: Turn<Kind>, level: number) {
  const budgetMs = shareOf(clock, leftMs[turn.seat]);
  const began = performance.now();
  const answer = await turn.askEngine(level, budgetMs);
  return { answer, ms: Math.min(Math.round(performance.now() - began), budgetMs, leftMs[turn.seat] - 1) };
}

/** A lost connection need not be the program's fault, so it has an allowance of its own, apart from the clock. */
async function askProgram<Kind extends QuestionKind>(table: DuelTable, duel: Duel, turn: Turn<Kind>) {
  const { owner, program } = duel.players[turn.seat];
  const leftMs = duel.leftMs[turn.seat];
  const { request, check } = turn.question(shareOf(duel.clock, leftMs));
  const how = { check, program: { owner, program: program! }, timeMs: Math.min(leftMs, LONGEST_ANSWER_MS) };
  const began = performance.now();
  for (let isFirst = true; ; isFirst = false) {
    let answered;
    try {
      answered = (await table.consult(turn.kind, request, how))!;
    } catch (error) {
      const awayMs = duel.awayMs[turn.seat] + performance.now() - began;
      if (isFailure(error, 'no-program') && awayMs < 1000 * duel.patienceS) continue;
      throw error;
    }
    const { answer, ms } = answered;
    if (ms >= leftMs) throw new Failure('slow-program', `The program ${program} did not answer within ${leftMs} ms.`);
    return { answer, ms, awayMs: isFirst ? undefined : Math.round(performance.now() - began - ms) };
  }
}
