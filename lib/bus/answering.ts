import type { Msg } from '@nats-io/transport-node';
import type { z } from 'zod';
import { type Address, type Call, subjectOf } from '../../contracts/messages/contract.ts';
import type { Envelope } from '../../contracts/messages/envelope.ts';
import { Failure, problemOf, validate } from '../../contracts/messages/failure.ts';
import { validateRequest } from '../../contracts/messages/unknown-fields.ts';
import { OPERATOR, type User } from '../../contracts/people/access.ts';
import type { Log } from '../service/log.ts';
import { namingBrokerTrouble } from './broker-trouble.ts';
import { type Content, decodeEnvelope, type Labels } from './envelopes.ts';
import { BEATS_HEADER, Caller, deadlineIn } from './heeding.ts';
import { REPEAT_HEADER } from './insisting.ts';

export interface Asking {
  envelope: Envelope;
  /** The gateway has checked that the contract's `access` admits them. */
  caller: User;
  /** Of a cancellable request: fires when its caller has withdrawn it or gone, or its deadline has passed. */
  signal: AbortSignal;
  deadlineMs: number;
}

/** A job, a calibration or a check of a rig, which goes before whatever else is asked. */
export const isForRig = ({ rig, job }: Labels): boolean => (rig ?? job) !== undefined;

export type Handler<C extends Call> = (
  request: z.output<C['request']>,
  context: Asking,
) => z.input<C['reply']> | Promise<z.input<C['reply']>>;

/** For each subject and instance; so many of rigs, and so many of others. */
export const MOST_UNDER_WAY = 100;

/** The requests to one subject: each is checked, handled, and turned into a reply or a refusal. */
export class Answerer<C extends Call> {
  readonly subject: string;
  private readonly underWay = new Map<Caller, Labels>();

  constructor(
    private readonly contract: C,
    private readonly address: Address<C>,
    private readonly handler: Handler<C>,
    private readonly most: number,
    private readonly log: Log,
  ) {
    this.subject = subjectOf(contract, address);
  }

  /** A repeat of a request that is under way gets no reply of its own. */
  async answer(message: Msg, reply: (labels: Labels, content: Content) => void): Promise<void> {
    const { contract, subject, underWay, most } = this;
    let labels: Labels = this.address;
    const caller = new Caller();
    try {
      const envelope = decodeEnvelope(message);
      labels = { ...envelope, ...this.address };
      if (message.headers?.has(REPEAT_HEADER) && this.callersOf(labels).length > 0) return;
      if ([...underWay.values()].filter((other) => isForRig(other) === isForRig(labels)).length >= most)
        throw new Failure('too-many', `${most} requests to ${subject} are waiting; try later.`);
      underWay.set(caller, labels);
      const deadlineMs = deadlineIn(message.headers, contract.deadlineMs);
      if (contract.cancellable) caller.heed(deadlineMs, message.headers?.has(BEATS_HEADER) ?? false);
      const request = validateRequest(contract, envelope.data ?? {}, `The request to ${subject}`);
      const asking = { envelope, caller: envelope.caller ?? OPERATOR, signal: caller.signal, deadlineMs };
      const result = await this.handler(request, asking);
      reply(labels, { data: validate(contract.reply, result, `The reply from ${subject}`, 'internal') });
    } catch (fault) {
      const error = namingBrokerTrouble(fault);
      logRefusal(this.log, subject, error);
      reply(labels, { error: problemOf(error) });
    } finally {
      underWay.delete(caller);
      caller.forget();
    }
  }

  cancel(message: Msg): void {
    for (const caller of this.callersOf(decodeEnvelope(message))) caller.withdraw('The caller withdrew the request.');
  }

  keepOn(message: Msg): void {
    for (const caller of this.callersOf(decodeEnvelope(message))) caller.beat();
  }

  private callersOf({ id }: Labels): Caller[] {
    return [...this.underWay].flatMap(([caller, labels]) => (id && id === labels.id ? caller : []));
  }
}

export function logRefusal(log: Log, subject: string, error: unknown): void {
  const { code, message } = problemOf(error);
  if (code === 'internal') log.error(message, { subject, code, stack: (error as Error).stack });
  else log[code === 'invalid-message' ? 'warning' : 'debug'](message, { subject, code });
}
