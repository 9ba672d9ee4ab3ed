import type { PuzzleName } from '../names.ts';
import type { GridSize } from '../scene.ts';
import * as fifteen from './fifteen.ts';
import * as galaxies from './galaxies.ts';
import * as keen from './keen.ts';
import * as lightup from './lightup.ts';
import * as loopy from './loopy.ts';
import * as pearl from './pearl.ts';
import * as range from './range.ts';
import * as solo from './solo.ts';
import * as tents from './tents.ts';
import * as unruly from './unruly.ts';

interface Notation {
  parseId(id: string): GridSize;
  printId(puzzle: GridSize): string;
}

const NOTATIONS: Record<PuzzleName, Notation> = {
  unruly,
  lightup,
  fifteen,
  galaxies,
  keen,
  loopy,
  pearl,
  range,
  tents,
  solo,
};

/** Checks a game ID, and gives its grid's size and its usual spelling. */
export function describeId(game: PuzzleName, id: string): GridSize & { id: string } {
  const puzzle = NOTATIONS[game].parseId(id);
  return { id: NOTATIONS[game].printId(puzzle), width: puzzle.width, height: puzzle.height };
}
