import { jetstream, jetstreamManager, type JsMsg } from '@nats-io/jetstream';
import { LogRecord } from '../../../contracts/lab/health.ts';
import type { LogLine } from '../../../contracts/lab/logs.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { decodeEnvelope } from '../../../lib/bus/envelopes.ts';
import { LOGS_STREAM } from '../../../lib/storage/storage.ts';

interface Reading {
  /** A place in the stream, or a time; by default, the oldest line. */
  from?: number | string;
  /** Wait for new lines until this fires, instead of ending at the last stored one. */
  followUntil?: AbortSignal;
}

export const stateOfLogs = async (bus: Bus) =>
  (await (await jetstreamManager(bus.nats, { checkAPI: false })).streams.info(LOGS_STREAM)).state;

/** Oldest first. */
export async function* readLogs(bus: Bus, { from, followUntil }: Reading): AsyncGenerator<LogLine> {
  const state = await stateOfLogs(bus);
  const consumer = await jetstream(bus.nats).consumers.get(LOGS_STREAM, {
    inactive_threshold: 10_000,
    ...(from && (typeof from === 'number' ? { opt_start_seq: from } : { opt_start_time: from })),
  });
  if (!followUntil && (await consumer.info(true)).num_pending === 0) return;
  const messages = await consumer.consume({ max_messages: 500 });
  const stop = () => messages.stop();
  followUntil?.addEventListener('abort', stop);
  try {
    if (followUntil?.aborted) return;
    for await (const message of messages) {
      const line = lineIn(message);
      if (line) yield line;
      // What is pending can be miscounted; see readJournal.
      if (!followUntil && (message.info.pending === 0 || message.seq >= state.last_seq)) return;
    }
  } finally {
    followUntil?.removeEventListener('abort', stop);
    stop();
  }
}

/** The time is the broker's, so lines are in order whatever the services' clocks say. Anyone can publish a stray one. */
function lineIn(message: JsMsg): LogLine | undefined {
  try {
    const own = { time: message.time.toISOString(), sequence: message.seq };
    return { ...own, ...LogRecord.parse(decodeEnvelope(message).data), ...own };
  } catch {
    return undefined;
  }
}
