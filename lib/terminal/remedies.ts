import { problemOf } from '../../contracts/messages/failure.ts';
import type { Problem } from '../../contracts/messages/problem.ts';
import { type Advice, explained } from '../../contracts/messages/remedies.ts';

const ADVICE: Advice = {
  reset: () => 'When it is safe, run "tablehand reset".',
  resume: () => 'To go on, run "tablehand resume".',
  pause: () => 'To pause it, run "tablehand pause".',
  queue: () => 'To wait your turn, add --queue.',
  home: () => 'Run "tablehand home".',
  'home-empty-bed': () => 'Take everything off the bed, then run "tablehand home --bed-is-empty".',
  'home-here': (of) => `With the tip there, run "tablehand home --here ${of}".`,
  jog: () => '"tablehand jog" moves the head.',
  teach: () => 'Run "tablehand teach".',
  'teach-markers': () => 'Run "tablehand teach markers".',
  calibrate: () => 'Run "tablehand calibrate".',
  fit: (of) => `Then run "tablehand fit ${of}".`,
  deal: (of) => `Deal another table with "tablehand play ${of}".`,
  prune: () => '"tablehand prune" deletes them.',
  status: () => 'Check "tablehand status".',
  doctor: () => '"tablehand doctor" shows what the camera finds.',
};

/** A failure, and the commands that put it right. */
export const explain = (problem: Problem): string => explained(problem, ADVICE);

export const explainError = (error: unknown): string => explain(problemOf(error));

/** A copy in which every failure's message ends with its remedy, wherever in the value it lies. */
export const withAdvice = <T extends object>(value: T): T =>
  JSON.parse(
    JSON.stringify(value, (_key, part: Partial<Problem> | null) =>
      Array.isArray(part?.remedy) && part.message ? { ...part, message: explain(part as Problem) } : part,
    ),
  ) as T;
