// Games that are soon over, and the simulator's word on how they ended.
import type { Job } from '../../../contracts/jobs/job.ts';
import type { PlayRequest } from '../../../contracts/lab/operator.ts';
import { inspectWorld } from '../../../contracts/subjects/index.ts';
import { MatchSettings } from '../../../games/gomoku/schemas/match.ts';
import type { PuzzleName } from '../../../games/puzzles/schemas/names.ts';
import { judgeTable } from '../../../games/puzzles/subjects.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { faultOf, type Truth } from '../verdicts.ts';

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

export async function truthOn(bus: Bus, rig: string): Promise<Truth> {
  const { gomoku, sticks } = await bus.call(inspectWorld, { rig }, {});
  return gomoku || sticks ? { gomoku, sticks } : bus.call(judgeTable, { rig }, {});
}

export const faultIn = async (bus: Bus, job: Job): Promise<string | undefined> =>
  faultOf(job, await truthOn(bus, job.rig));
