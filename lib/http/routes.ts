// Shorthands for declaring a route.
import { z } from 'zod';
import { Name } from '../../contracts/messages/names.ts';
import type { Access, User } from '../../contracts/people/access.ts';
import { ErrorBody } from './errors.ts';

declare module 'fastify' {
  interface FastifySchema {
    /** Who may use the route. `job-owner` and `rig-owner` go by its `:job` or `:rig`. */
    access: Access;
    /** As in a contract. */
    routine?: boolean;
  }
  interface FastifyRequest {
    /** Pass it on with `lab.as(caller)`. On a public route it may be a stranger, who counts as a viewer. */
    caller: User;
  }
}

export const ofRig = { params: z.object({ rig: Name }) };
export const ofJob = { params: z.object({ job: Name }) };
export const ofFrame = { params: z.object({ id: Name }) };

/** The options of a route that answers in JSON. `parts` holds its `access`, and the schemas of its `params`, `querystring` and `body`. */
export const replying = <Reply extends z.ZodType, Parts extends { access: Access }>(
  summary: string,
  reply: Reply,
  parts: Parts,
) => ({
  schema: { summary, ...parts, response: { 200: reply, default: ErrorBody } },
});

/** The same, for a route that answers 201. */
export const creating = <Reply extends z.ZodType, Parts extends { access: Access }>(
  summary: string,
  reply: Reply,
  parts: Parts,
) => ({
  schema: { summary, ...parts, response: { 201: reply, default: ErrorBody } },
});
