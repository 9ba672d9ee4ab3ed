// What a client with no password needs of the storage, but could do harm with. Every service that may do it offers it.
import { type Msg, nanos } from '@nats-io/transport-node';
import { z } from 'zod';
import { messageOf, validate } from '../../contracts/messages/failure.ts';
import type { ServiceName } from '../../contracts/messages/names.ts';
import { storeStop } from '../../contracts/subjects/index.ts';
import type { Bus } from '../bus/bus.ts';
import { userOf } from '../bus/sign-in.ts';
import type { Storage } from './storage.ts';

/** The broker sends that client's requests for consumers here, with this in place of `$JS.API`. */
export const DESK = '$DESK';
const LONGEST_IDLE_NS = nanos(5 * 60_000);
const PATIENCE_MS = 5000;

/** Other fields are dropped: the broker reads their names in any letter case. */
const Reader = z.object({
  stream_name: z.string(),
  config: z
    .object({
      deliver_subject: z.string().regex(/^_INBOX(\.[\w-]+)+$/, 'must be an inbox'),
      name: z.string(),
      filter_subject: z.string(),
      filter_subjects: z.array(z.string()),
      deliver_policy: z.string(),
      opt_start_seq: z.number(),
      opt_start_time: z.string(),
      ack_policy: z.string(),
      ack_wait: z.number(),
      max_deliver: z.number(),
      replay_policy: z.string(),
      headers_only: z.boolean(),
      flow_control: z.boolean(),
      idle_heartbeat: z.number(),
      inactive_threshold: z.number().transform((idleNs) => Math.min(idleNs, LONGEST_IDLE_NS)),
    })
    .partial(),
});

export function serveStorageDesk(service: ServiceName, bus: Bus, storage: Storage): void {
  if (userOf(service) === 'worker') return;
  bus.serve(storeStop, {}, async ({ rig, reason }) => {
    await storage.stops.put(rig, reason);
    return {};
  });

  async function createReader(message: Msg): Promise<Uint8Array> {
    const { stream_name, config } = validate(Reader, message.json(), 'The consumer');
    const request = JSON.stringify({ stream_name, action: 'create', config: { ...config, mem_storage: true } });
    const subject = `$JS.API${message.subject.slice(DESK.length)}`;
    return (await bus.nats.request(subject, request, { timeout: PATIENCE_MS })).data;
  }
  bus.nats.subscribe(`${DESK}.CONSUMER.CREATE.>`, {
    queue: 'storage-desk',
    callback(error, message) {
      if (error) return;
      createReader(message)
        .catch((fault: unknown) => JSON.stringify({ error: { code: 400, description: messageOf(fault) } }))
        .then((reply) => message.respond(reply))
        .catch(() => undefined); // The connection has closed.
    },
  });
}
