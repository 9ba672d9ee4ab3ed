import type { z } from 'zod';
import type { Access } from '../people/access.ts';
import { validate } from './failure.ts';
import { Name } from './names.ts';

/** A request and its reply. Words in braces in the subject are filled in from an address. */
export interface Call {
  subject: string;
  /** Who may call it. */
  access: Access;
  summary: string;
  request: z.ZodType;
  reply: z.ZodType;
  deadlineMs: number;
  /** The work ends at its deadline, on `<subject>.cancel`, or when promised beats on `<subject>.waiting` stay away. */
  cancellable?: boolean;
  /** Asking twice does no harm, so a job asks again while no reply comes. */
  repeatable?: boolean;
  /** Asked all the time, so it is left out of who did what, unless it is refused. */
  routine?: boolean;
  /** Every instance that serves it gets the request, and replies. */
  broadcast?: boolean;
}

/** Published to whoever listens. */
export interface Topic {
  subject: string;
  /** Who may listen. No account may publish. */
  access: Access;
  summary: string;
  message: z.ZodType;
}

type Placeholders<Subject> = Subject extends `${string}{${infer Word}}${infer Rest}`
  ? Word | Placeholders<Rest>
  : never;

/** The words that a contract's subject needs. The rig and job also go into the envelope. */
export type Address<Contract extends Call | Topic> = Record<Placeholders<Contract['subject']>, string> & {
  rig?: string;
  job?: string;
};

const PLACEHOLDER = /\{(\w+)\}/g;

export const placeholdersIn = (subject: string): string[] =>
  [...subject.matchAll(PLACEHOLDER)].map(([, word]) => word!);

/** Words that the address leaves out become wildcards. A user's text cannot add tokens or wildcards of its own. */
export function subjectOf({ subject }: Call | Topic, address: object): string {
  return subject.replace(PLACEHOLDER, (_, word: string) => {
    const value = (address as Record<string, unknown>)[word];
    return value === undefined ? '*' : validate(Name, value, `The ${word} name`, 'bad-input');
  });
}

/** The words that stand in the places of a contract's subject, if this is one of its subjects. */
export function addressIn(contract: Call | Topic, subject: string): Record<string, string> | undefined {
  const [pattern, tokens] = [contract.subject.split('.'), subject.split('.')];
  const fits = (token: string, at: number) => token.startsWith('{') || token === tokens[at];
  if (pattern.length !== tokens.length || !pattern.every(fits)) return undefined;
  return Object.fromEntries(pattern.flatMap((token, at) => placeholdersIn(token).map((word) => [word, tokens[at]!])));
}

export const matchesSubject = (contract: Call | Topic, subject: string): boolean => !!addressIn(contract, subject);
