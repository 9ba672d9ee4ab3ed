import type { Msg } from '@nats-io/transport-node';
import type { z } from 'zod';
import { type Address, type Call, subjectOf } from '../../contracts/contract.ts';
import type { Envelope } from '../../contracts/envelope.ts';
import { Failure, problemOf, validate } from '../../contracts/failure.ts';
import { namingBrokerTrouble } from './broker-trouble.ts';
import { type Content, decodeEnvelope, type Labels } from './envelopes.ts';
import { REPEAT_HEADER } from './insisting.ts';
import type { Log } from './log.ts';

export type Handler<C extends Call> = (
  request: z.output<C['request']>,
  context: { envelope: Envelope; signal: AbortSignal },
) => z.input<C['reply']> | Promise<z.input<C['reply']>>;

/** For each subject and instance. */
export const MOST_UNDER_WAY = 100;

/** The requests to one subject: each is checked, handled, and turned into a reply or a refusal. */
export class Answerer<C extends Call> {
  readonly subject: string;
  private readonly underWay = new Map<AbortController, string | undefined>();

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
    const work = new AbortController();
    try {
      const envelope = decodeEnvelope(message);
      labels = { ...envelope, ...this.address };
      if (message.headers?.has(REPEAT_HEADER) && [...underWay.values()].includes(labels.id)) return;
      if (underWay.size >= most)
        throw new Failure('too-many', `${most} requests to ${subject} are waiting; try later.`);
      underWay.set(work, labels.id);
      const request = validate<C['request']>(contract.request, envelope.data ?? {}, `The request to ${subject}`);
      const result = await this.handler(request, { envelope, signal: work.signal });
      reply(labels, { data: validate(contract.reply, result, `The reply from ${subject}`, 'internal') });
    } catch (fault) {
      const error = namingBrokerTrouble(fault);
      logRefusal(this.log, subject, error);
      reply(labels, { error: problemOf(error) });
    } finally {
      underWay.delete(work);
    }
  }

  cancel(message: Msg): void {
    const { id } = decodeEnvelope(message);
    for (const [work, itsId] of this.underWay) {
      if (id && id === itsId) work.abort(new Failure('cancelled', 'The caller withdrew the request.'));
    }
  }
}

export function logRefusal(log: Log, subject: string, error: unknown): void {
  const { code, message } = problemOf(error);
  if (code === 'internal') log.error(message, { subject, code, stack: (error as Error).stack });
  else log[code === 'invalid-message' ? 'warning' : 'debug'](message, { subject, code });
}
