// What an account may ask of JetStream: enough for the command line to list the rigs and follow a job.
import { type Msg, nanos } from '@nats-io/transport-node';
import { messageOf } from '../../../contracts/messages/failure.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { DESK } from '../../../lib/storage/storage-desk.ts';
import { JOBS_STREAM } from '../../../lib/storage/storage.ts';

const READABLE = `(${JOBS_STREAM}|KV_tablehand-(presence|stops|calibrations|tickets)|OBJ_tablehand-job-frames)`;
const READING = new RegExp(
  String.raw`^\$JS\.API\.(INFO|STREAM\.NAMES|STREAM\.(INFO|MSG\.GET)\.${READABLE}|DIRECT\.GET\.${READABLE}(\..+)?|CONSUMER\.(INFO|DELETE)\.${JOBS_STREAM}\.[\w-]+)$`,
);
/** A client asks about every store as it starts. With a body, the answer would list what is in it. */
const OPENING = /^\$JS\.API\.STREAM\.INFO\.(KV|OBJ)_[\w-]+$/;
const NEW_READER = `$JS.API.CONSUMER.CREATE.${JOBS_STREAM}.`;
const PULL = `$JS.API.CONSUMER.MSG.NEXT.${JOBS_STREAM}.`;
const IDLE_NS = nanos(10_000);
const PATIENCE_MS = 5000;

export async function readStorage({ nats }: Bus, subject: string, message: Msg, makeRoom: () => void): Promise<void> {
  if (subject.startsWith(PULL)) return; // The broker has passed it on itself.
  const ask = (to: string, payload: string | Uint8Array) => nats.request(to, payload, { timeout: PATIENCE_MS });
  try {
    makeRoom();
    let reply: Msg;
    if (subject.startsWith(NEW_READER)) {
      const { config } = message.json<{ config?: object }>();
      const pulling = { ...config, deliver_subject: undefined, inactive_threshold: IDLE_NS };
      reply = await ask(
        subject.replace('$JS.API', () => DESK),
        JSON.stringify({ stream_name: JOBS_STREAM, config: pulling }),
      );
    } else if (READING.test(subject)) reply = await ask(subject, message.data);
    else if (OPENING.test(subject)) reply = await ask(subject, '');
    else return refuse(message, 403, 'An account may only read jobs, their pictures and the state of the rigs.');
    message.respond(reply.data, { headers: reply.headers });
  } catch (error) {
    refuse(message, 400, messageOf(error));
  }
}

const refuse = (message: Msg, code: number, description: string): void =>
  void message.respond(JSON.stringify({ error: { code, description } }));
