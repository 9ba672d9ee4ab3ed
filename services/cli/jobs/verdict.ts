// After a job on a simulated rig: whether the simulator's truth is what the robot believes.
import type { Job } from '../../../contracts/jobs/job.ts';
import { count } from '../../../contracts/jobs/narration.ts';
import type { WorldReport } from '../../../contracts/lab/simulation.ts';
import { inspectWorld } from '../../../contracts/subjects/index.ts';
import { gameOf, rowsOf } from '../../../games/gomoku/rules/position.ts';
import type { Match } from '../../../games/gomoku/schemas/match.ts';
import { judgeTable } from '../../../games/puzzles/subjects.ts';
import { DISTURBED_MM } from '../../../games/sticks/simulate/fields.ts';
import type { Lab } from '../../../lib/lab/lab.ts';

export interface Verdict {
  fields: object;
  text: string;
}

const agreement = (agrees: boolean) => (agrees ? 'agrees' : 'DISAGREES');

export async function askSimulator(lab: Lab, { rig, match, clearing }: Job): Promise<Verdict | undefined> {
  if (!(await lab.isSimulated(rig))) return undefined;
  const world = await lab.bus.call(inspectWorld, { rig }, {});
  if (match) return judgeMatch(match, world);
  if (clearing) return judgeClearing(world);
  const { solved } = await lab.bus.call(judgeTable, { rig }, {});
  const { taps, missedTaps, collisions } = world;
  const counts = `${count(taps, 'tap')}, ${missedTaps} missed, ${count(collisions.length, 'collision')}`;
  return {
    fields: { appAgrees: solved, taps, missedTaps, collisions: collisions.length },
    text: `The simulator's puzzle app ${agreement(solved)}: ${counts}.`,
  };
}

function judgeMatch(match: Match, { gomoku: truth, collisions }: WorldReport): Verdict {
  if (!truth) throw new Error('its table holds no board any more.');
  const { rows, picks, failedPicks, drops, helps } = truth;
  const boardAgrees = rows.join() === rowsOf(gameOf(match)).join();
  const counts = `${count(picks, 'pick')}, ${failedPicks} failed, ${drops} dropped, ${count(collisions.length, 'collision')}`;
  return {
    fields: { boardAgrees, picks, failedPicks, drops, helps, collisions: collisions.length },
    text: `The simulator's board ${agreement(boardAgrees)} with the journal: ${counts}.`,
  };
}

function judgeClearing({ sticks: truth, collisions }: WorldReport): Verdict {
  if (!truth) throw new Error('its table holds no pile any more.');
  const tableAgrees = truth.sticks.length === 0 && !truth.held;
  const disturbingLifts = truth.lifts.filter(({ movedMm }) => movedMm > DISTURBED_MM).length;
  const lifts = `${disturbingLifts} of ${count(truth.lifts.length, 'lift')} moved another stick by over ${DISTURBED_MM} mm`;
  return {
    fields: {
      tableAgrees,
      inBin: truth.inBin,
      lifts: truth.lifts.length,
      disturbingLifts,
      collisions: collisions.length,
    },
    text: `The simulator's table is ${tableAgrees ? 'bare' : 'NOT BARE'}: ${lifts}, ${count(collisions.length, 'collision')}.`,
  };
}
