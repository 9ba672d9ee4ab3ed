import type { RemedyName } from './failure.ts';
import type { Problem } from './problem.ts';

/** A sentence for each remedy, in the words of one interface. */
export type Advice = Record<RemedyName, (of: string) => string>;

/** A remedy of a later release is left out. */
export const explained = ({ message, remedy = [] }: Problem, advice: Advice): string =>
  [
    message,
    ...remedy.flatMap(({ action, of = '' }) => (Object.hasOwn(advice, action) ? advice[action as RemedyName](of) : [])),
  ].join(' ');
