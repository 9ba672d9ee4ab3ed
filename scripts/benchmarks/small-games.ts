// Games that are soon over, and the simulator's word on how they ended.
import { MatchSettings } from '../../contracts/gomoku/match.ts';
import { gameOf, rowsOf } from '../../contracts/gomoku/position.ts';
import { isFinished, type Job, outcomeOf } from '../../contracts/job.ts';
import type { PuzzleName } from '../../contracts/names.ts';
import type { PlayRequest } from '../../contracts/operator.ts';
import { inspectWorld, judgeTable } from '../../contracts/subjects.ts';
import type { Bus } from '../../services/runtime/bus.ts';

export type Kind = 'puzzles' | 'gomoku' | 'sticks';

/** Between them: taps that cycle, taps that toggle, a keypad, taps in a fixed order, and edges. */
const PUZZLES: [PuzzleName, string][] = [
  ['unruly', '6x6dn'],
  ['lightup', '7x7b20s4d1'],
  ['keen', '4de'],
  ['fifteen', '3x3'],
  ['loopy', '5x5t0de'],
];

/** The robot, as white, has an open three, and wins in two moves. */
const ENDGAME = 'a1 d5 a9 e5 i1 f5 i9';

export function smallGame(kind: Kind, seed: number, isShort = false): PlayRequest {
  if (kind === 'sticks')
    return { game: 'sticks', seed, deal: true, sticks: { count: isShort ? 2 : 6, drop: 'scattered' } };
  if (kind === 'gomoku') {
    // Two good players would fill the board, which takes a quarter of an hour.
    const gomoku = MatchSettings.parse({ size: 9, thinkMs: 200, level: isShort ? 5 : 1 });
    return { game: 'gomoku', seed, deal: true, gomoku, opponent: 'simulated', ...(isShort && { id: ENDGAME }) };
  }
  const [game, preset] = PUZZLES[seed % PUZZLES.length]!;
  return { game, preset, seed, deal: true };
}

/** What is wrong with a job that is over, if anything. */
export async function faultIn(bus: Bus, job: Job): Promise<string | undefined> {
  const address = { rig: job.rig };
  if (!isFinished(outcomeOf(job))) return `${job.job} is ${outcomeOf(job)}: ${job.error?.message}`;
  const { gomoku, sticks } = await bus.call(inspectWorld, address, {});
  if (sticks) return sticks.sticks.length > 0 ? `${job.job} left ${sticks.sticks.length} sticks.` : undefined;
  if (!gomoku) return (await bus.call(judgeTable, address, {})).solved ? undefined : `${job.job} is not solved.`;
  const game = gameOf(job.match!);
  const onBoard = gomoku.stones.filter(({ point }) => point);
  const agrees = rowsOf(game).join() === gomoku.rows.join() && onBoard.length === game.stones.length;
  return agrees ? undefined : `The board of ${job.job} differs from its journal.`;
}
