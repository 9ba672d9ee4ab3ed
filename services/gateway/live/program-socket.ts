// Speaks on the bus for a program on a WebSocket. Only answers to the question in hand get as far as the planner.
import type { WebSocket } from '@fastify/websocket';
import { Failure, problemOf, validate } from '../../../contracts/messages/failure.ts';
import { asOwner } from '../../../contracts/people/access.ts';
import { ProgramAnswer, type ToProgram, UNASKED } from '../../../contracts/programs/program.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { type Answerer, answerOnBus } from '../../../lib/programs/joining.ts';

/** Between two questions. */
const MOST_STRAY_MESSAGES = 20;
/** Only writing shows that the other computer has gone. */
const PING_MS = 30_000;
const POLICY_VIOLATION = 1008;

export async function hostProgram(socket: WebSocket, bus: Bus, program: string): Promise<void> {
  const joined = new AbortController();
  let awaited: { id: string; settle(answered: ProgramAnswer): void } | undefined;
  let strays = 0;
  const send = (message: ToProgram) => socket.send(JSON.stringify(message));
  function turnAway(error: unknown): void {
    send({ type: 'closing', error: problemOf(error) });
    socket.close(POLICY_VIOLATION);
    // A program that floods need not answer a polite close, and is not listened to while that is awaited.
    socket.pause();
    joined.abort();
  }

  socket.on('message', (bytes: Buffer) => {
    if (joined.signal.aborted) return;
    let id: string | undefined;
    try {
      const answered = answerIn(bytes);
      id = answered.id;
      if (id !== awaited?.id) throw Failure.from(UNASKED);
      awaited.settle(answered);
      awaited = undefined;
    } catch (error) {
      if (++strays <= MOST_STRAY_MESSAGES) send({ type: 'refused', id, error: problemOf(error) });
      else turnAway(new Failure('too-many', 'The program keeps sending what it was not asked for.'));
    }
  });

  const relay: Answerer = (question, signal) =>
    new Promise((resolve, reject) => {
      strays = 0;
      awaited = {
        id: question.id,
        settle: ({ answer, error }) => (error === undefined ? resolve(answer) : reject(new Error(error))),
      };
      signal.addEventListener('abort', () => (awaited = undefined));
      send({ type: 'question', ...question });
    });

  const pings = setInterval(() => socket.ping(), PING_MS);
  socket.once('close', () => joined.abort());
  await answerOnBus(bus, program, relay, {
    signal: joined.signal,
    onJoined: () => send({ type: 'joined', owner: asOwner(bus.caller), program }),
    onRefused: (id, error) => send({ type: 'refused', id, error }),
  }).catch(turnAway);
  clearInterval(pings);
}

function answerIn(bytes: Buffer): ProgramAnswer {
  let json: unknown;
  try {
    json = JSON.parse(bytes.toString());
  } catch {
    throw new Failure('invalid-message', 'The message is not JSON.');
  }
  return validate(ProgramAnswer, json, 'The message');
}
