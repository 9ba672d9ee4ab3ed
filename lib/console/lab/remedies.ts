import type { RemedyName } from '../../../contracts/messages/failure.ts';
import type { Problem, Remedy } from '../../../contracts/messages/problem.ts';
import { type Advice, explained } from '../../../contracts/messages/remedies.ts';

const ADVICE: Advice = {
  reset: () => 'When it is safe, press Reset.',
  resume: () => 'Press Resume to go on.',
  pause: () => 'To pause it, press Pause.',
  queue: () => 'You can wait your turn under Queue.',
  home: () => 'Home the rig under Set up.',
  'home-empty-bed': () => 'Take everything off the bed, then home the rig under Set up.',
  'home-here': () => 'With the tip there, home the rig under Set up.',
  jog: () => 'You can jog the head under Set up.',
  teach: () => 'Teach the rig under Set up.',
  'teach-markers': () => 'Touch both markers under Set up.',
  calibrate: () => 'Calibrate under Set up.',
  fit: (of) => `Then press "The ${of} tool is on".`,
  deal: () => 'Deal a new game.',
  prune: () => 'You can delete them under History.',
  status: () => 'Check the Monitor page.',
  doctor: () => 'The first step of Set up shows what the camera finds.',
};

/** A failure, and the buttons or pages that put it right. */
export const explain = (problem: Problem): string => explained(problem, ADVICE);

export const remedyIn = (problem: Problem | undefined, ...actions: RemedyName[]): Remedy | undefined =>
  problem?.remedy?.find(({ action }) => actions.includes(action as RemedyName));

export const isCuredBySetUp = (problem: Problem | undefined): boolean =>
  !!remedyIn(problem, 'home', 'home-here', 'jog', 'teach', 'teach-markers', 'calibrate', 'doctor');
