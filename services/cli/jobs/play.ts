import { randomBytes } from 'node:crypto';
import { installedGames, installGames } from '../../../contracts/games/installed.ts';
import type { PlayRequest } from '../../../contracts/lab/operator.ts';
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { lastInJournal } from '../../../lib/storage/journal.ts';
import { ifLabRuns, type LabOptions, withLab, withRig } from '../../../lib/terminal/connect.ts';
import type { OwnSolver } from '../../../lib/terminal/facets.ts';
import { startOn, type StartOptions, waitForOutcome } from '../../../lib/terminal/following.ts';
import { whileJoined } from '../../../lib/terminal/own-solver.ts';
import { answer, tell } from '../../../lib/terminal/terminal.ts';
import { showTicket, untilStarted } from './queue.ts';

type PlayOptions = StartOptions & { queue?: boolean; limitS?: number; wait?: boolean; answerMs?: number };
export type ResumeOptions = LabOptions & { wait: boolean };

const gamesIn = async (lab: Lab) => (await lab.overview()).rigs.flatMap(({ games }) => games);

/** Whether the running lab has a game that this process lacks. If so, it is known here too, though by name alone. */
export async function borrowGame(name: string, options: LabOptions): Promise<boolean> {
  if (!(await ifLabRuns(options, gamesIn))?.includes(name)) return false;
  tell(`The lab has ${name}. For its own options and words here, set TABLEHAND_GAMES as it is set for the lab.`);
  const plugin = { name, title: name, tool: 'stylus', isForTwo: true, folder: import.meta.resolve('./') } as const;
  installGames([...installedGames(), { ...plugin, plugin, definition: plugin }]);
  return true;
}

export function play(
  asked: PlayRequest,
  options: PlayOptions,
  startSolver: () => Promise<OwnSolver | undefined> | undefined,
): Promise<void> {
  const { game } = asked;
  const report = { job: null as string | null, game, outcome: 'failed' };
  const work = async (lab: Lab, request: PlayRequest) => {
    const rig = await lab.chooseRig(options.rig);
    async function explainRefusal(error: unknown): Promise<never> {
      if (!isFailure(error, 'invalid-message') || (await gamesIn(lab)).includes(game)) throw error;
      throw new Failure('unsupported', `The running lab lacks ${game}; start it with that game in TABLEHAND_GAMES.`);
    }
    const { queue, limitS, wait } = options;
    const ticket = queue && (await lab.queue.add(rig, { ...request, limitS }).catch(explainRefusal));
    if (ticket && !wait) return showTicket(ticket, options);
    if (ticket) report.job = ticket.job;
    const job = ticket
      ? await untilStarted(lab, ticket)
      : await startOn(lab, rig, options, (replaces) => lab.play(rig, { ...request, replaces })).catch(explainRefusal);
    // Losing sight of a job does not end it: without its planner or the broker, it pauses.
    Object.assign(report, { job: job.job, outcome: 'paused' });
    await waitForOutcome(lab, job, { ...options, resumesItself: queue && (await lab.isSimulated(rig)) });
  };
  async function withOwnSolver(lab: Lab): Promise<void> {
    const own = await startSolver();
    if (!own) return work(lab, asked);
    const solver = `engine-${randomBytes(4).toString('hex')}`;
    const programs = { ...asked.programs, solver, answerMs: options.answerMs ?? own.answerMs };
    await whileJoined(lab, solver, own, () => work(lab, { ...asked, programs }));
    if (report.job && (await lab.job(report.job)).state === 'paused') tell(own.advice(solver));
  }
  return withLab(options, withOwnSolver, report);
}

export function resume(options: ResumeOptions): Promise<void> {
  return withRig(options, async (lab, rig) => {
    const toldUpTo = (await lastInJournal(lab.bus, { rig }))?.sequence;
    const job = await lab.resume(rig);
    if (options.wait) await waitForOutcome(lab, job, { ...options, toldUpTo });
    else answer(options, job, `Job ${job.job} is running.`);
  });
}
