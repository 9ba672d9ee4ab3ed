// A program's side of the bus. The gateway takes it for each program on a WebSocket.
import { randomUUID } from 'node:crypto';
import { isFailure, messageOf } from '../../contracts/messages/failure.ts';
import type { Problem } from '../../contracts/messages/problem.ts';
import type { ProgramAnswer, ProgramQuestion } from '../../contracts/programs/program.ts';
import { leaveLab, nextQuestion } from '../../contracts/subjects/index.ts';
import type { Bus } from '../bus/bus.ts';
import { sleep, unlessAborted } from '../work/waiting.ts';

const RETRY_MS = 250;
/** A planner that was killed never replies, and its successor waits only a few seconds for a program. */
const IDLE = { waitMs: 2000, deadlineMs: 3000 };
/** The rules may take a while over an answer. */
const ANSWERING_MS = 8000;

export interface Joining {
  /** Ends the program. */
  signal: AbortSignal;
  onJoined?(): void;
  onRefused?(id: string, error: Problem): void;
}

/** `signal` fires when the question's time is up. What it throws is sent in place of an answer. */
export type Answerer = (question: ProgramQuestion, signal: AbortSignal) => unknown;

/** Answers until the signal fires, and outwaits a broker or a planner that is away. Fails if the lab turns it away. */
export async function answerOnBus(bus: Pick<Bus, 'call'>, program: string, answerer: Answerer, joining: Joining) {
  const { signal } = joining;
  const me = { program, instance: randomUUID() };
  let [hasJoined, answered] = [false, undefined as ProgramAnswer | undefined];
  try {
    while (!signal.aborted) {
      const sent = answered;
      answered = undefined;
      const request = { ...me, answered: sent, waitMs: hasJoined ? IDLE.waitMs : 0 };
      const reply = await bus
        .call(nextQuestion, {}, request, { signal, deadlineMs: sent ? ANSWERING_MS : IDLE.deadlineMs })
        .catch((error: unknown) => {
          const isHurried = hasJoined && isFailure(error, 'too-many');
          if (!isHurried && !isFailure(error, 'no-broker', 'unavailable', 'timeout', 'interrupted')) throw error;
          return sleep(RETRY_MS, signal).then(() => undefined);
        });
      if (!reply) continue;
      if (!hasJoined) joining.onJoined?.();
      hasJoined = true;
      if (reply.refused) joining.onRefused?.(sent!.id, reply.refused);
      if (reply.question) answered = await answerTo(reply.question, answerer, joining);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await bus.call(leaveLab, {}, me, { deadlineMs: 1000 }).catch(() => undefined);
  }
}

/** Undefined if the time ran out. */
async function answerTo(question: ProgramQuestion, answerer: Answerer, joining: Joining) {
  const { id, timeMs } = question;
  const over = new AbortController();
  const end = () => over.abort();
  const timer = setTimeout(end, timeMs);
  joining.signal.addEventListener('abort', end);
  try {
    return { id, answer: await unlessAborted(Promise.resolve(answerer(question, over.signal)), over.signal) };
  } catch (error) {
    joining.signal.throwIfAborted();
    if (!over.signal.aborted) return { id, error: messageOf(error).slice(0, 500) };
    joining.onRefused?.(id, { code: 'slow-program', message: `No answer came within ${timeMs} ms.` });
    return undefined;
  } finally {
    clearTimeout(timer);
    joining.signal.removeEventListener('abort', end);
  }
}
