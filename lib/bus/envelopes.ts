import { Envelope, SCHEMA_VERSION } from '../../contracts/messages/envelope.ts';
import { Failure, validate } from '../../contracts/messages/failure.ts';

export type Labels = Pick<Envelope, 'id' | 'rig' | 'job' | 'caller'>;
export type Content = Pick<Envelope, 'data' | 'error'>;

export function encodeEnvelope(
  from: string,
  { id, rig, job, caller }: Labels,
  content: Content,
  time = new Date().toISOString(),
): string {
  return JSON.stringify({ v: SCHEMA_VERSION, id, time, from, caller, rig, job, ...content } satisfies Envelope);
}

export function decodeEnvelope(message: { subject: string; string(): string }): Envelope {
  let json: unknown;
  try {
    json = JSON.parse(message.string() || '{}');
  } catch {
    throw new Failure('invalid-message', `The message on ${message.subject} is not JSON.`);
  }
  return validate(Envelope, json, `The envelope on ${message.subject}`);
}
