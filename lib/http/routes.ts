// Shorthands for declaring a route.
import { z } from 'zod';
import { Name } from '../../contracts/messages/names.ts';
import { ErrorBody } from './errors.ts';

export const ofRig = { params: z.object({ rig: Name }) };
export const ofJob = { params: z.object({ job: Name }) };
export const ofFrame = { params: z.object({ id: Name }) };

/** The options of a route that answers in JSON. `parts` holds the schemas of its `params`, `querystring` and `body`. */
export const replying = <Reply extends z.ZodType, Parts extends object>(
  summary: string,
  reply: Reply,
  parts: Parts,
) => ({
  schema: { summary, ...parts, response: { 200: reply, default: ErrorBody } },
});

/** The same, for a route that answers 201. */
export const creating = <Reply extends z.ZodType, Parts extends object>(
  summary: string,
  reply: Reply,
  parts: Parts,
) => ({
  schema: { summary, ...parts, response: { 201: reply, default: ErrorBody } },
});
