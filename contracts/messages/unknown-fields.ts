// A schema drops the fields that it does not know. That suits replies and stored data, to which later releases add; in a
// request it would turn a misspelt setting into its default.
import type { z } from 'zod';
import { plugins } from '../games/installed.ts';
import type { Call } from './contract.ts';
import { Failure, validate } from './failure.ts';

const isPassedOn = (field: string) =>
  field === 'frame' || field === 'previous' || plugins().some(({ passedOn }) => passedOn?.includes(field));

const MOST_NAMED = 5;
const LONGEST_NAME = 40;

const isNested = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function* dropped(given: unknown, parsed: unknown, path = ''): Generator<string> {
  if (!isNested(given) || !isNested(parsed)) return;
  for (const [key, value] of Object.entries(given)) {
    const place = Array.isArray(given) ? `${path}[${key}]` : `${path && `${path}.`}${key.slice(0, LONGEST_NAME)}`;
    if (!Object.hasOwn(parsed, key)) yield place;
    else if (!isPassedOn(key)) yield* dropped(value, parsed[key], place);
  }
}

/** Names the fields of `given`, at any depth, that its schema left out of `parsed`. Empty if there are none. */
export const unknownFieldsIn = (given: unknown, parsed: unknown): string =>
  [...dropped(given, parsed)]
    .slice(0, MOST_NAMED)
    .map((place) => `${JSON.stringify(place)} is no known field`)
    .join('; ');

/** A request as its server takes it. A stop is never refused for a field too many. */
export function validateRequest<C extends Call>(contract: C, data: unknown, what: string): z.output<C['request']> {
  const request = validate<C['request']>(contract.request, data, what);
  const unknown = contract.subject.endsWith('.stop') ? '' : unknownFieldsIn(data, request);
  if (unknown) throw new Failure('invalid-message', `${what} is invalid: ${unknown}.`);
  return request;
}
