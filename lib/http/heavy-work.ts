// Requests that take seconds of work wait here for their turn, so that the services see only a few at a time, and one
// that cannot be served is refused before anything is spent on it.
import type { FastifyReply } from 'fastify';
import { Failure, isFailure } from '../../contracts/messages/failure.ts';
import type { Lab } from '../lab/lab.ts';
import { Lane } from '../work/lane.ts';
import type { Asker } from './serve.ts';

/** One that was let in is waited for much longer than was expected, for a late refusal is the worst answer. */
const PATIENCE = { acceptedWaitMs: 10_000, longestWaitMs: 60_000 };

/** Each with its slots, and what a task is taken to last until some have been timed. */
const lanes = { asking: new Lane(2, 2500), looking: new Lane(2, 500), decoding: new Lane(2, 50) };

/** For what vision and the solver do for anyone. */
export const inTurnToAsk = <T>(lab: Lab, reply: FastifyReply, work: (asker: Asker) => Promise<T>): Promise<T> =>
  inTurn(lanes.asking, reply, async (signal) => {
    // One for each vision, and one more that is with the solver or on its way.
    const { services } = await lab.health();
    lanes.asking.slots = 1 + Math.max(1, services.filter(({ service }) => service === 'vision').length);
    return work({ bus: lab.bus, signal });
  });

/** For what vision does to set up a rig, which must not wait for uploads. */
export const inTurnToLook = <T>(reply: FastifyReply, work: (signal: AbortSignal) => Promise<T>): Promise<T> =>
  inTurn(lanes.looking, reply, work);

/** For the pictures that the gateway decodes itself. */
export const inTurnToDecode = <T>(reply: FastifyReply, work: () => Promise<T>): Promise<T> =>
  inTurn(lanes.decoding, reply, work);

function inTurn<T>(lane: Lane, reply: FastifyReply, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const signal = untilClosed(reply);
  async function task(): Promise<T> {
    const hadCompany = lane.size > 1;
    try {
      return await work(signal);
    } catch (error) {
      if (!isFailure(error, 'timeout') || !(hadCompany || lane.size > 1)) throw error;
      throw new Failure('too-many', `Too much is asked at once; try again in a moment. ${error.message}`);
    }
  }
  return lane.run(task, { signal, ...PATIENCE });
}

export function untilClosed({ raw }: FastifyReply): AbortSignal {
  const connected = new AbortController();
  const hangUp = () => connected.abort(new Failure('cancelled', 'The client has closed its connection.'));
  if (raw.destroyed) hangUp();
  raw.once('close', hangUp);
  return connected.signal;
}
