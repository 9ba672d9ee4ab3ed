import { z } from 'zod';
import { User } from '../people/access.ts';
import { Name, Time } from './names.ts';
import { Problem } from './problem.ts';

export const SCHEMA_VERSION = 1;

/** Tablehand fills in every field that applies. A hand-written request needs only `data`. */
export const Envelope = z.object({
  v: z.literal(SCHEMA_VERSION).default(SCHEMA_VERSION).describe('The schema version.'),
  id: z.string().max(128).optional().describe('Unique to a message; a reply repeats the id of its request.'),
  time: Time.optional(),
  from: z.string().max(128).optional().describe('The sending service.'),
  caller: User.optional().describe('For whom a request is made. The lab fills it in, whatever an account writes here.'),
  rig: Name.optional(),
  job: Name.optional(),
  data: z.unknown().optional(),
  error: Problem.optional().describe('In a failed reply, in place of data.'),
});
export type Envelope = z.infer<typeof Envelope>;
