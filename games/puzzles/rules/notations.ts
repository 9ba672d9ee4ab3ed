import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import * as fifteen from '../fifteen/rules.ts';
import * as galaxies from '../galaxies/rules.ts';
import * as keen from '../keen/rules.ts';
import * as lightup from '../lightup/rules.ts';
import * as loopy from '../loopy/rules.ts';
import * as pearl from '../pearl/rules.ts';
import * as range from '../range/rules.ts';
import type { PuzzleName } from '../schemas/names.ts';
import * as solo from '../solo/rules.ts';
import * as tents from '../tents/rules.ts';
import * as unruly from '../unruly/rules.ts';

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
