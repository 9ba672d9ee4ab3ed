import { z } from 'zod';
import { fieldsOfGames, plugins } from '../games/installed.ts';
import { JobEvent } from '../jobs/job.ts';
import { type Call, placeholdersIn, type Topic } from '../messages/contract.ts';
import { Envelope } from '../messages/envelope.ts';
import { ERROR_CODES } from '../messages/failure.ts';
import * as subjects from './index.ts';

/** Every subject of this lab, by the name of its contract. */
export const contracts = (): Record<string, Call | Topic> =>
  Object.fromEntries(
    [subjects, ...plugins().map((plugin) => plugin.subjects ?? {})].flatMap(Object.entries<Call | Topic>),
  );

/** Lets through what `JobEvent` does, unchanged; in a document, it also spells out what the games add. */
export const describedEntries = () =>
  z.union([
    JobEvent,
    z.object({ type: z.literal('queued'), ...fieldsOfGames('settings') }),
    z.object({ type: z.literal('asked'), ...fieldsOfGames('request') }),
    ...plugins().flatMap(({ entries }) => entries ?? []),
  ]) as typeof JobEvent;

const schemaOf = (schema: z.ZodType) =>
  z.toJSONSchema(schema, { target: 'draft-7', io: 'input', unrepresentable: 'any' });
const enveloped = (data: z.ZodType) => ({ payload: schemaOf(Envelope.extend({ data })) });

/** Describes the bus from the point of view of a client that calls services and listens to events. */
export function asyncApiDocument(version: string): object {
  const channels: Record<string, object> = {};
  const operations: Record<string, object> = {};

  function add(
    name: string,
    action: string,
    { subject, summary }: Pick<Topic, 'subject' | 'summary'>,
    data: z.ZodType,
    rest = {},
  ) {
    const parameters = Object.fromEntries(placeholdersIn(subject).map((word) => [word, {}]));
    const messages = { [name]: enveloped(data) };
    channels[name] = { address: subject, messages, ...(subject.includes('{') && { parameters }) };
    operations[name] = { action, summary, channel: { $ref: `#/channels/${name}` }, ...rest };
  }

  for (const [name, contract] of Object.entries(contracts())) {
    if ('message' in contract) {
      add(name, 'receive', contract, contract === subjects.jobJournal ? describedEntries() : contract.message);
      continue;
    }
    const inbox = `${name}Reply`;
    channels[inbox] = { address: null, messages: { [inbox]: enveloped(contract.reply.optional()) } };
    add(name, 'send', contract, contract.request, {
      reply: { channel: { $ref: `#/channels/${inbox}` } },
      'x-access': contract.access,
      'x-deadline-ms': contract.deadlineMs,
    });
    if (contract.cancellable) {
      const cancel = { subject: `${contract.subject}.cancel`, summary: 'Withdraws the request with the same id.' };
      add(`${name}Cancel`, 'send', cancel, z.object({}).optional());
      const beat = { subject: `${contract.subject}.waiting`, summary: 'The caller with the same id still waits.' };
      add(`${name}Waiting`, 'send', beat, z.object({}).optional());
    }
  }

  return {
    asyncapi: '3.0.0',
    info: { title: 'Tablehand bus', version, 'x-error-codes': ERROR_CODES },
    servers: { lab: { host: 'localhost:4222', protocol: 'nats' } },
    defaultContentType: 'application/json',
    channels,
    operations,
  };
}
