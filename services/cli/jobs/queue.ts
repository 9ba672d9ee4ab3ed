import type { Job } from '../../../contracts/jobs/job.ts';
import { narrateSpan, narrateTicket } from '../../../contracts/jobs/queue-words.ts';
import type { Ticket } from '../../../contracts/jobs/queue.ts';
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { namingBrokerTrouble } from '../../../lib/bus/broker-trouble.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { latestJob } from '../../../lib/storage/journal.ts';
import { type LabOptions, withLab, withRig } from '../../../lib/terminal/connect.ts';
import { explain } from '../../../lib/terminal/remedies.ts';
import { answer, ENDING_SIGNALS, print, printable, printJson, tell } from '../../../lib/terminal/terminal.ts';
import { sleep } from '../../../lib/work/waiting.ts';

const POLL_MS = 500;

function describe(ticket: Ticket): string {
  const whose = [ticket.owner, ticket.label && JSON.stringify(ticket.label)].filter(Boolean).join(', ');
  return printable(`Job ${ticket.job}${whose && ` (${whose})`} ${narrateTicket(ticket)}.`);
}

export const showTicket = (ticket: Ticket, options: LabOptions): void => answer(options, ticket, describe(ticket));

export const showQueue = (options: LabOptions): Promise<void> =>
  withRig(options, async (lab, rig) => {
    const queue = await lab.queue.list(rig);
    if (options.json) return printJson(queue);
    for (const ticket of [queue.running ?? [], queue.waiting].flat()) print(describe(ticket));
    if (queue.waiting.length === 0) print(`No job waits for rig ${rig}.`);
    if (queue.holdUp) print(`The queue is held up. ${explain(queue.holdUp)}`);
  });

export const cancel = (named: string | undefined, options: LabOptions): Promise<void> =>
  withLab(options, async (lab) => {
    const job = await lab.queue.cancel(named ?? (await unfinishedOn(lab, await lab.chooseRig(options.rig))));
    const how = job.error?.code === 'cancelled' ? 'is cancelled' : `had already ended ${job.outcome}`;
    answer(options, job, `Job ${job.job} ${how}.`);
  });

export const ready = (named: string | undefined, options: LabOptions): Promise<void> =>
  withLab(options, async (lab) => {
    const job = await lab.queue.confirm(named ?? (await calledOn(lab, await lab.chooseRig(options.rig))));
    answer(options, job, `Job ${job.job} is running.`);
  });

export const openOwnRig = (options: LabOptions): Promise<void> =>
  withLab(options, async (lab) => {
    const opened = await lab.openOwnRig();
    const stays = `It goes away when it has not been used for ${narrateSpan(1000 * opened.idleS)}.`;
    answer(options, opened, `Your rig is ready: add "--rig ${opened.rig}" to your commands. ${stays}`);
  });

async function unfinishedOn(lab: Lab, rig: string): Promise<string> {
  const job = await latestJob(lab.bus, rig);
  if (job && job.state !== 'ended') return job.job;
  throw new Failure('not-found', `No job has rig ${rig}. To cancel one that waits, give its name.`);
}

async function calledOn(lab: Lab, rig: string): Promise<string> {
  const [next] = (await lab.queue.list(rig)).waiting;
  if (next?.state === 'called') return next.job;
  throw new Failure('not-found', `No job waits for the table of rig ${rig} to be ready.`);
}

/** Resolves once the job has started, and fails if it leaves the queue without. Ctrl-C cancels it meanwhile. */
export async function untilStarted(lab: Lab, { job, rig }: Ticket): Promise<Job> {
  let isWithdrawn = false;
  const withdraw = () => (isWithdrawn = true);
  for (const signal of ENDING_SIGNALS) process.once(signal, withdraw);
  try {
    for (let told = ''; ; await sleep(POLL_MS)) {
      if (isWithdrawn) await lab.queue.cancel(job);
      const ticket = await lab.queue.find(job).catch((error: unknown) => {
        // The queue outlasts a restart, and so does this wait.
        if (!isFailure(namingBrokerTrouble(error), 'unavailable', 'no-broker', 'timeout')) throw error;
      });
      if (ticket?.startedAt) return await lab.job(job);
      if (ticket?.error) throw Failure.from(ticket.error);
      const holdUp = ticket && (await lab.queue.list(rig, 0).catch(() => undefined))?.holdUp;
      const standing = [ticket?.state, ticket?.place, holdUp?.message].join();
      if (standing !== told) tell(ticket ? adviceOn(ticket) : 'The lab does not answer; the job keeps its place.');
      if (standing !== told && holdUp) tell(explain(holdUp));
      told = standing;
    }
  } finally {
    for (const signal of ENDING_SIGNALS) process.off(signal, withdraw);
  }
}

const adviceOn = (ticket: Ticket): string =>
  describe(ticket) + (ticket.state === 'called' ? ` Lay it, then run "tablehand ready ${ticket.job}".` : '');
