import { fifteenReader } from '../fifteen/see.ts';
import { galaxiesReader } from '../galaxies/see.ts';
import { keenReader } from '../keen/see.ts';
import { lightUpReader } from '../lightup/see.ts';
import { loopyReader } from '../loopy/see.ts';
import { pearlReader } from '../pearl/see.ts';
import { rangeReader } from '../range/see.ts';
import type { PuzzleName } from '../schemas/names.ts';
import { soloReader } from '../solo/see.ts';
import { tentsReader } from '../tents/see.ts';
import { unrulyReader } from '../unruly/see.ts';
import type { PuzzleReader } from './puzzle-reader.ts';

/** In the order in which they are tried: a game with a sign of its own comes before a plainer one that it resembles. */
export const READERS: Record<PuzzleName, PuzzleReader> = {
  tents: tentsReader,
  lightup: lightUpReader,
  unruly: unrulyReader,
  loopy: loopyReader,
  solo: soloReader,
  galaxies: galaxiesReader,
  keen: keenReader,
  fifteen: fifteenReader,
  pearl: pearlReader,
  range: rangeReader,
};
