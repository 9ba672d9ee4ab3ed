/** From the weakest up, in even steps but for the last, which is as strong as its time allows. */
export const RUNGS = [
  'beginner',
  'novice',
  'learner',
  'casual',
  'keen',
  'club',
  'strong',
  'expert',
  'master',
  'champion',
  'full',
] as const;
export type Rung = (typeof RUNGS)[number];

export const LEVEL_NAMES = [...RUNGS, 'adaptive'] as const;
export type LevelName = (typeof LEVEL_NAMES)[number];

/** What the levels 1 to 5 are short for. */
const NUMBERED: Rung[] = ['beginner', 'novice', 'club', 'master', 'full'];
export const STRONGEST_LEVEL = NUMBERED.length;

export type Level = LevelName | number;

export const nameOf = (level: Level): LevelName => (typeof level === 'number' ? NUMBERED[level - 1]! : level);

export const isFullStrength = (level: Level): boolean => nameOf(level) === 'full';
