import { Failure, messageOf } from '../../contracts/failure.ts';
import { narrateResult, narrateSettings } from '../../contracts/gomoku/commentary.ts';
import { advanceJob, isActive, isFinished, type Job, outcomeOf } from '../../contracts/job.ts';
import type { Game } from '../../contracts/names.ts';
import { count, isWorthTelling, narrateJob } from '../../contracts/narration.ts';
import { PlayRequest } from '../../contracts/operator.ts';
import { inspectWorld, judgeTable } from '../../contracts/subjects.ts';
import { readJournal } from '../runtime/journal.ts';
import type { Lab } from '../runtime/lab.ts';
import { repeatUntilAborted } from '../runtime/waiting.ts';
import { type LabOptions, withLab } from './connect.ts';
import { drawMatch } from './match.ts';
import { interrupted, print, printJson, progressBar, showProgress, tell } from './terminal.ts';

export type PlayOptions = LabOptions & Omit<PlayRequest, 'game'>;
export type ResumeOptions = LabOptions & { wait: boolean };

/** Long enough for a planner or a broker to be restarted. */
const PLANNER_PATIENCE_MS = 20_000;

export function play(game: Game, options: PlayOptions): Promise<void> {
  const report = { job: null as string | null, game, outcome: 'failed' };
  const work = async (lab: Lab) => {
    const job = await lab.play(await lab.chooseRig(options.rig), PlayRequest.parse({ ...options, game }));
    // Losing sight of a job does not end it: without its planner or the broker, it pauses.
    Object.assign(report, { job: job.job, outcome: 'paused' });
    await waitForOutcome(lab, job, options);
  };
  return withLab(options, work, report);
}

export function resume(options: ResumeOptions): Promise<void> {
  return withLab(options, async (lab) => {
    const job = await lab.resume(await lab.chooseRig(options.rig));
    if (options.wait) await waitForOutcome(lab, job, options);
    else if (options.json) printJson(job);
    else print(`Job ${job.job} is running.`);
  });
}

async function waitForOutcome(lab: Lab, started: Job, { json }: LabOptions): Promise<void> {
  const { rig, game } = started;
  void interrupted().then(() => {
    tell('Pausing after this motion. To halt at once, run "tablehand stop".');
    return lab.pause(rig).catch((error: unknown) => tell(messageOf(error)));
  });
  tell(`Job ${started.job} is running on rig ${rig}.`);
  if (started.match) tell(narrateSettings(started.match));
  const job = await follow(lab, started);
  const outcome = outcomeOf(job);
  if (!isFinished(outcome)) process.exitCode = 1;

  const simulator = outcome === 'solved' ? await askSimulator(lab, rig).catch(reportNoVerdict) : undefined;
  if (json) return printJson({ job: job.job, game, outcome, error: job.error, simulator });
  if (job.match) drawMatch(job.match).forEach((line) => tell(line));
  const ending = job.error?.message ?? narrateResult(outcome, job.match?.resigned);
  if (ending) tell(ending);
  if (simulator) {
    const { appAgrees, taps, missedTaps, collisions } = simulator;
    const verdict = `The simulator's puzzle app ${appAgrees ? 'agrees' : 'DISAGREES'}`;
    tell(`${verdict}: ${count(taps, 'tap')}, ${missedTaps} missed, ${count(collisions, 'collision')}.`);
  }
  print(outcome);
}

async function follow(lab: Lab, started: Job): Promise<Job> {
  const following = new AbortController();
  void giveUpWithoutPlanner(lab, following);
  const address = { rig: started.rig, job: started.job };
  let job: Job | undefined;
  let isNews = false;
  try {
    for await (const entry of readJournal(lab.bus, address, { follow: true, signal: following.signal })) {
      job = advanceJob(job, entry)!;
      // What came before a resumption has been told already.
      isNews ||= entry.isLatest || (entry.event.type === 'running' && progressOf(job) >= progressOf(started));
      if (!isActive(job) && entry.isLatest) break;
      if (isNews && isActive(job) && isWorthTelling(entry.event, job)) tell(narrateJob(entry.event));
      if (job.gesturesLeft > 0) showProgress(progressBar(job.gesturesMade, job.gesturesMade + job.gesturesLeft));
    }
  } finally {
    following.abort();
  }
  return job!;
}

const progressOf = (job: Job) => job.match?.moves.length ?? job.gesturesMade;

function giveUpWithoutPlanner(lab: Lab, following: AbortController): Promise<void> {
  let lastSeen = performance.now();
  return repeatUntilAborted(2000, following.signal, async () => {
    await lab.require('planner').then(
      () => (lastSeen = performance.now()),
      () => undefined,
    );
    if (performance.now() - lastSeen < PLANNER_PATIENCE_MS) return;
    const [code, what] = lab.bus.connected
      ? (['unavailable', 'The planner'] as const)
      : (['no-broker', 'NATS'] as const);
    following.abort(new Failure(code, `${what} has gone; once it is back, run "tablehand resume".`));
  });
}

const reportNoVerdict = (error: unknown) => void tell(`The simulator gave no verdict: ${messageOf(error)}`);

async function askSimulator(lab: Lab, rig: string) {
  if (!(await lab.isSimulated(rig))) return undefined;
  const { bus } = lab;
  const { taps, missedTaps, collisions } = await bus.call(inspectWorld, { rig }, {});
  const { solved } = await bus.call(judgeTable, { rig }, {});
  return { appAgrees: solved, taps, missedTaps, collisions: collisions.length };
}
