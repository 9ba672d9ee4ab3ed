// What the benchmarks hold against a game. The simulator's truth comes in as plain data.
import { isDeepStrictEqual } from 'node:util';
import { isFinished, type Job, outcomeOf } from '../../contracts/jobs/job.ts';
import type { WorldReport } from '../../contracts/lab/simulation.ts';
import { rounded } from '../../contracts/messages/geometry.ts';
import type { Measured } from '../../contracts/rig/measured.ts';
import type { Bus } from '../../lib/bus/bus.ts';
import { benchOf } from './facet.ts';

/** What is wrong with a job that is over, if anything. */
export function faultOf(job: Job, truth: unknown): string | undefined {
  if (!isFinished(outcomeOf(job))) return `${job.job} is ${outcomeOf(job)}: ${job.error?.message}`;
  return benchOf(job.game).faultOf(job, truth);
}

export const truthOf = (bus: Bus, { game, rig }: Job): Promise<unknown> => benchOf(game).truthOn(bus, rig);

export const faultIn = async (bus: Bus, job: Job): Promise<string | undefined> => faultOf(job, await truthOf(bus, job));

export const faultOfPause = ({ job, error }: Job): string | undefined =>
  !error?.message || error.code === 'internal' ? `${job} paused with no reason: ${error?.message}` : undefined;

/**
 * A job whose table was swept away must pause, and say why. It may end only if it had done its work,
 * on one of the tables that it has seen.
 */
export function faultAfterSweep(job: Job, tables: unknown[]): string | undefined {
  if (job.state === 'paused') return faultOfPause(job);
  if (tables.some((table) => !faultOf(job, table))) return undefined;
  return `${job.job} ended ${job.outcome} when its table was swept away, and should have paused.`;
}

/** The steps to undo, and whether a rehearsal is due, rightly change with each lesson and job. */
const measurementsIn = (measured: Measured): Measured => ({ ...measured, steps: undefined, needsRehearsal: undefined });

/** `accepted` holds the last calibration that was acknowledged, and those since of which that is not known. */
export function faultOfCalibration(whole: Measured, accepted: Measured[]): string | undefined {
  const [stored, last] = [measurementsIn(whole), measurementsIn(accepted.at(-1)!)];
  if (accepted.some((each) => isDeepStrictEqual(measurementsIn(each), stored))) return undefined;
  const changed = (Object.keys({ ...last, ...stored }) as (keyof Measured)[]).filter(
    (key) => !isDeepStrictEqual(last[key], stored[key]),
  );
  return `The stored calibration differs from what was measured, in ${changed.join(' and ')}.`;
}

export type Odometry = Pick<WorldReport, 'travelledMm'>;

/** By the distance travelled, which also shows a head that went away and came back. */
export function faultAfterStop(atStop: Odometry, now: Odometry): string | undefined {
  if (atStop.travelledMm === undefined || now.travelledMm === undefined) return 'The simulator counts no travel.';
  const movedMm = now.travelledMm - atStop.travelledMm;
  return movedMm === 0 ? undefined : `The head moved ${rounded(movedMm, 3)} mm after a stop was confirmed.`;
}
