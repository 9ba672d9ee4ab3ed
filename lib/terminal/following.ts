// Starting a job from a terminal, and telling its story until it ends or pauses.
import { pluginOf } from '../../contracts/games/installed.ts';
import { advanceJob, isActive, isFinished, type Job, outcomeOf } from '../../contracts/jobs/job.ts';
import { isWorthTelling, labelOf, narrateJob, type Words } from '../../contracts/jobs/narration.ts';
import { isPausedByLab } from '../../contracts/jobs/queue.ts';
import { narrateDisk } from '../../contracts/lab/disk.ts';
import type { Disk } from '../../contracts/lab/health.ts';
import { Failure, messageOf } from '../../contracts/messages/failure.ts';
import { inspectWorld } from '../../contracts/subjects/index.ts';
import { loadFacet } from '../games/facets.ts';
import type { Lab } from '../lab/lab.ts';
import { latestJob, readJournal } from '../storage/journal.ts';
import { repeatUntilAborted } from '../work/waiting.ts';
import { agrees, canAsk } from './asking.ts';
import type { LabOptions } from './connect.ts';
import type { Report, Terminal } from './facets.ts';
import { explain } from './remedies.ts';
import { interrupted, print, printJson, progressBar, showProgress, tell, tellFailure } from './terminal.ts';

export type StartOptions = LabOptions & { yes?: boolean; opponent?: string };
type Following = StartOptions & {
  /** The journal up to this place in its stream was told before a pause. */
  toldUpTo?: number;
  /** Whether a queue resumes the job after the lab's own trouble. */
  resumesItself?: boolean;
};

/** Long enough for a planner or a broker to be restarted. */
const PLANNER_PATIENCE_MS = 20_000;

/** Undefined if the game has no such facet, or if this process lacks the game. */
export async function facetOf<Facet>(game: string | undefined, facet: string): Promise<Facet | undefined> {
  const plugin = pluginOf(game);
  return plugin && loadFacet<Facet>(plugin, facet);
}

export const terminalOf = async (game: string): Promise<Terminal> => (await facetOf(game, 'show/terminal')) ?? {};

export const explainDisk = (disk: Disk): string =>
  explain({ code: 'disk-full', message: narrateDisk(disk), remedy: disk.state === 'ok' ? [] : [{ action: 'prune' }] });

/** A person is asked before a paused job is given up. A script is told afterwards. */
export async function startOn(
  lab: Lab,
  rig: string,
  options: StartOptions,
  start: (replaces: string | null) => Promise<Job>,
): Promise<Job> {
  const latest = await latestJob(lab.bus, rig);
  const paused = latest?.state === 'paused' ? latest.job : null;
  const mustAsk = paused && !options.yes && canAsk(options);
  if (mustAsk && !(await agrees(`Rig ${rig} has the paused job ${paused}. Give it up for a new one?`)))
    throw new Failure('rig-busy', `Job ${paused} stays paused.`).withRemedy('resume');
  const job = await start(paused);
  if (paused) tell(`The paused job ${paused} was given up.`);
  const { disk } = await lab.health();
  if (disk?.state === 'low') tell(explainDisk(disk));
  return job;
}

export async function waitForOutcome(lab: Lab, started: Job, options: Following): Promise<void> {
  const { rig, game } = started;
  let pausing: Promise<unknown> | undefined;
  void interrupted().then(() => {
    tell('Pausing after this motion. To halt at once, run "tablehand stop".');
    pausing = lab.pause(rig).catch(tellFailure);
  });
  tell(`Job ${started.job} is running on rig ${rig}.`);
  const terminal = await terminalOf(game);
  const words = await facetOf<Words>(game, 'show/words');
  const draw = drawer(terminal);
  if (terminal.introduce) tell(await terminal.introduce(started, lab));

  const isForPerson = !options.json && options.opponent !== 'simulated';
  let job = started;
  let ending: string | undefined;
  for await (const step of follow(lab, started, options)) {
    const { event } = step;
    job = step.job;
    const text = narrateJob(event, { job, words, explain });
    if (!isActive(job)) {
      ending = job.error ? explain(job.error) : ['won', 'lost', 'drawn'].includes(outcomeOf(job)) ? text : undefined;
      continue;
    }
    const isAsking = event.type === 'asked';
    if (isAsking && isForPerson && terminal.drawsSeldom) draw(job);
    const isIdlePrompt = isAsking && event.need === 'move' && !isForPerson;
    if (event.type !== 'queued' && !isIdlePrompt && isWorthTelling(event, words)) tell(text);
    if (!options.json && !terminal.drawsSeldom) draw(job);
    if (job.gesturesLeft > 0) showProgress(progressBar(job.gesturesMade, job.gesturesMade + job.gesturesLeft));
  }

  // The journal tells of the pause before the planner replies, and hanging up now would look like a lost broker.
  await pausing;
  const outcome = outcomeOf(job);
  if (!isFinished(outcome)) process.exitCode = 1;
  const verdict = isFinished(outcome) ? await askSimulator(lab, job, terminal).catch(tellNoVerdict) : undefined;
  const { text, fields } = terminal.conclude?.(job) ?? {};
  const { rival, error } = job;
  if (options.json)
    return printJson({ job: job.job, game, outcome, rival, ...fields, error, simulator: verdict?.fields });
  draw(job);
  for (const line of [error ? ending : (text ?? ending), verdict?.text]) if (line) tell(line);
  print(labelOf(outcome, rival));
}

/** Leaves out a drawing that is the same as the last, unless the game has chosen its moments. */
function drawer(terminal: Terminal): (job: Job) => void {
  let last = '';
  return (job) => {
    const drawing = terminal.draw?.(job).join('\n') ?? '';
    if (drawing && (drawing !== last || terminal.drawsSeldom)) tell(drawing);
    last = drawing;
  };
}

/** Each entry that is news, with the job as it leaves it, up to the one with which the job ends or pauses. */
async function* follow(lab: Lab, { rig, job: name }: Job, { toldUpTo = 0, resumesItself }: Following) {
  const following = new AbortController();
  void giveUpWithoutPlanner(lab, following);
  let job: Job | undefined;
  try {
    for await (const entry of readJournal(lab.bus, { rig, job: name }, { follow: true, signal: following.signal })) {
      job = advanceJob(job, entry)!;
      if (entry.sequence > toldUpTo || entry.isLatest) yield { event: entry.event, job };
      if (!isActive(job) && entry.isLatest && !(resumesItself && isPausedByLab(job))) return;
    }
  } finally {
    following.abort();
  }
}

function giveUpWithoutPlanner(lab: Lab, following: AbortController): Promise<void> {
  let lastSeen = performance.now();
  return repeatUntilAborted(2000, following.signal, async () => {
    await lab.require('planner').then(
      () => (lastSeen = performance.now()),
      () => undefined,
    );
    if (performance.now() - lastSeen < PLANNER_PATIENCE_MS) return;
    const gone = lab.bus.connected
      ? new Failure('unavailable', 'The planner has gone; wait until it is back.')
      : new Failure('no-broker', 'NATS has gone; wait until it is back.');
    following.abort(gone.withRemedy('resume'));
  });
}

async function askSimulator(lab: Lab, job: Job, terminal: Terminal): Promise<Report | undefined> {
  if (!terminal.judge || !(await lab.isSimulated(job.rig))) return undefined;
  return terminal.judge(job, await lab.bus.call(inspectWorld, { rig: job.rig }, {}), lab);
}

const tellNoVerdict = (error: unknown) => void tell(`The simulator gave no verdict: ${messageOf(error)}`);
