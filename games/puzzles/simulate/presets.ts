import type { PuzzleName } from '../schemas/names.ts';

/** What the phone deals unless it is told otherwise. */
export const PRESETS: Record<PuzzleName, string> = {
  unruly: '8x8dn',
  lightup: '7x7b20s4d1',
  fifteen: '4x4',
  galaxies: '7x7dn',
  keen: '6dn',
  loopy: '7x7t0dn',
  pearl: '8x8dt',
  range: '9x6',
  tents: '8x8dt',
  solo: '3x3db',
};
