import { advanceJob, isActive, isFinished, type Job, type JobEvent, outcomeOf } from '../../../contracts/jobs/job.ts';
import { isWorthTelling, labelOf, narrateJob } from '../../../contracts/jobs/narration.ts';
import { narrateDisk } from '../../../contracts/lab/disk.ts';
import { PlayRequest } from '../../../contracts/lab/operator.ts';
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import type { Game } from '../../../contracts/messages/names.ts';
import type { JoinRequest } from '../../../games/gomoku/schemas/guest.ts';
import { narrateResult, narrateSettings } from '../../../games/gomoku/show/commentary.ts';
import { drawMatch, linksIn } from '../../../games/gomoku/show/terminal/match.ts';
import { inviteGuests, joinFriend } from '../../../games/gomoku/subjects.ts';
import { tallyOf } from '../../../games/sticks/schemas/clearing.ts';
import { narrateTally } from '../../../games/sticks/show/words.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { latestJob, readJournal } from '../../../lib/storage/journal.ts';
import { agrees, canAsk } from '../../../lib/terminal/asking.ts';
import { type LabOptions, withLab } from '../../../lib/terminal/connect.ts';
import { interrupted, print, printJson, progressBar, showProgress, tell } from '../../../lib/terminal/terminal.ts';
import { repeatUntilAborted } from '../../../lib/work/waiting.ts';
import { askSimulator } from './verdict.ts';

type StartOptions = LabOptions & { yes?: boolean };
export type PlayOptions = StartOptions & Omit<PlayRequest, 'game'>;
export type ResumeOptions = LabOptions & { wait: boolean };

/** Long enough for a planner or a broker to be restarted. */
const PLANNER_PATIENCE_MS = 20_000;

export function play(game: Game, options: PlayOptions): Promise<void> {
  const report = { job: null as string | null, game, outcome: 'failed' };
  const work = async (lab: Lab) => {
    const rig = await lab.chooseRig(options.rig);
    const job = await startOn(lab, rig, options, (replaces) =>
      lab.play(rig, PlayRequest.parse({ ...options, game, replaces })),
    );
    // Losing sight of a job does not end it: without its planner or the broker, it pauses.
    Object.assign(report, { job: job.job, outcome: 'paused' });
    await waitForOutcome(lab, job, options);
  };
  return withLab(options, work, report);
}

export function join(request: JoinRequest, options: StartOptions): Promise<void> {
  return withLab(options, async (lab) => {
    await lab.require('gateway');
    const rig = await lab.chooseRig(options.rig);
    const job = await startOn(lab, rig, options, (replaces) =>
      lab.bus.call(joinFriend, {}, { ...request, rig, replaces }),
    );
    await waitForOutcome(lab, job, { ...options, opponent: request.opponent });
  });
}

/** A person is asked before a paused job is given up. A script is told afterwards. */
async function startOn(lab: Lab, rig: string, options: StartOptions, start: (replaces: string | null) => Promise<Job>) {
  const latest = await latestJob(lab.bus, rig);
  const paused = latest?.state === 'paused' ? latest.job : null;
  const mustAsk = paused && !options.yes && canAsk(options);
  if (mustAsk && !(await agrees(`Rig ${rig} has the paused job ${paused}. Give it up for a new one?`)))
    throw new Failure('rig-busy', `Job ${paused} stays paused; to go on with it, run "tablehand resume".`);
  const job = await start(paused);
  if (paused) tell(`The paused job ${paused} was given up.`);
  const { disk } = await lab.health();
  if (disk?.state === 'low') tell(narrateDisk(disk));
  return job;
}

async function tellLinks(lab: Lab, { job }: Job): Promise<void> {
  await lab.require('gateway');
  tell(linksIn(await lab.bus.call(inviteGuests, {}, { job })));
}

export function resume(options: ResumeOptions): Promise<void> {
  return withLab(options, async (lab) => {
    const job = await lab.resume(await lab.chooseRig(options.rig));
    if (options.wait) await waitForOutcome(lab, job, options);
    else if (options.json) printJson(job);
    else print(`Job ${job.job} is running.`);
  });
}

async function waitForOutcome(
  lab: Lab,
  started: Job,
  { json, opponent }: LabOptions & Pick<PlayRequest, 'opponent'>,
): Promise<void> {
  const { rig, game } = started;
  void interrupted().then(() => {
    tell('Pausing after this motion. To halt at once, run "tablehand stop".');
    return lab.pause(rig).catch((error: unknown) => tell(messageOf(error)));
  });
  tell(`Job ${started.job} is running on rig ${rig}.`);
  if (started.match) tell(narrateSettings(started.match));
  if (started.match?.friend)
    await tellLinks(lab, started).catch((error: unknown) => tell(`No links: ${messageOf(error)}`));
  const job = await follow(lab, started, !json && opponent !== 'simulated');
  const outcome = outcomeOf(job);
  if (!isFinished(outcome)) process.exitCode = 1;

  const verdict = isFinished(outcome) ? await askSimulator(lab, job).catch(reportNoVerdict) : undefined;
  if (json)
    return printJson({
      job: job.job,
      game,
      outcome,
      rival: job.rival,
      moves: job.match?.moves,
      ...(job.clearing && tallyOf(job.clearing)),
      error: job.error,
      simulator: verdict?.fields,
    });
  drawMatch(job).forEach((line) => tell(line));
  const ending = job.error?.message ?? (job.clearing ? narrateTally(job.clearing) : narrateResult(outcome, job.match));
  if (ending) tell(ending);
  if (verdict) tell(verdict.text);
  print(labelOf(outcome, job.rival));
}

async function follow(lab: Lab, started: Job, isForPerson: boolean): Promise<Job> {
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
      if (isNews && isActive(job)) narrate(entry.event, job, isForPerson);
      if (job.gesturesLeft > 0) showProgress(progressBar(job.gesturesMade, job.gesturesMade + job.gesturesLeft));
    }
  } finally {
    following.abort();
  }
  return job!;
}

function narrate(event: JobEvent, job: Job, isForPerson: boolean): void {
  if (event.type === 'asked' && isForPerson) drawMatch(job).forEach((line) => tell(line));
  if (event.type === 'asked' && event.need === 'move' && !isForPerson) return;
  if (isWorthTelling(event, job)) tell(narrateJob(event, job));
}

const progressOf = (job: Job) => job.match?.moves.length ?? job.clearing?.lifted ?? job.gesturesMade;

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
