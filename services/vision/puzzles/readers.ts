import type { PuzzleName } from '../../../contracts/names.ts';
import { fifteenReader } from './fifteen.ts';
import { galaxiesReader } from './galaxies.ts';
import { keenReader } from './keen.ts';
import { lightUpReader } from './lightup.ts';
import { loopyReader } from './loopy.ts';
import { pearlReader } from './pearl.ts';
import type { PuzzleReader } from './puzzle-reader.ts';
import { rangeReader } from './range.ts';
import { soloReader } from './solo.ts';
import { tentsReader } from './tents.ts';
import { unrulyReader } from './unruly.ts';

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
