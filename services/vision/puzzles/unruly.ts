import { Failure } from '../../../contracts/failure.ts';
import { BLACK, type Cell, EMPTY, parseId, printId, toRows, WHITE } from '../../../contracts/puzzles/unruly.ts';
import type { Cells } from '../grid/cells.ts';
import { median, quantile, range } from '../statistics.ts';
import type { PuzzleReader } from './puzzle-reader.ts';
import { sortShades } from './shades.ts';
import { withoutMarks } from './unruly-bevels.ts';

const BY_SHADE: Cell[] = [BLACK, EMPTY, WHITE];
const MIN_CERTAINTY = 0.3;
/** The app's smallest grid. */
const MIN_SIDE = 6;

export const unrulyReader: PuzzleReader = {
  sizeOf(id) {
    const { width, height } = parseId(id);
    return { width, height };
  },

  read(cells, knownId) {
    const { width, height } = cells.grid;
    const { seen, confidence } = readCells(cells);
    const puzzle = knownId
      ? parseId(knownId)
      : { width, height, uniqueLines: false, givens: withoutMarks(cells, seen) };
    if (puzzle.givens.some((given, index) => given !== EMPTY && given !== seen[index])) {
      throw new Failure('table-changed', 'The screen shows another puzzle than the one that this job began with.');
    }
    const marks = seen.map((cell, index) => (puzzle.givens[index] === EMPTY ? cell : EMPTY));
    return { id: printId(puzzle), marks: toRows(marks, width), confidence };
  },

  drawAnswers(id, solution) {
    const answers = solution.join('');
    return parseId(id).givens.map((given, index) => {
      const [fill, stroke] = answers[index] === BLACK ? ['#000', '#fff'] : ['#fff', '#000'];
      return given === EMPTY ? `<circle r="0.3" fill="${fill}" stroke="${stroke}" stroke-width="0.04"/>` : '';
    });
  },
};

function readCells(cells: Cells): { seen: Cell[]; confidence: number } {
  const { width, height } = cells.grid;
  const notUnruly = (reason: string) =>
    new Failure('unknown-game', `The ${width}x${height} grid in the picture is not a whole Unruly puzzle: ${reason}.`);
  if (width % 2 !== 0 || height % 2 !== 0) throw notUnruly('its sides are not even');
  if (Math.min(width, height) < MIN_SIDE) throw notUnruly('it is too small');

  const { shades, certainty, misfit } = sortShades(cells);
  const seen = shades.map((shade) => BY_SHADE[shade]!);
  const share = (cell: Cell) => seen.filter((other) => other === cell).length / seen.length;
  const cluttered = range(seen.length).filter((index) => !isPlain(cells, index));
  if (cluttered.length > 0.1 * seen.length) throw notUnruly('its cells are not plain');
  if (misfit.inside > 0.12) throw notUnruly('its cells are not black, white and grey');
  if (misfit.margin > 0.35) throw notUnruly('one side has no light margin');
  if (share(EMPTY) === 1) throw notUnruly('it has no clues');
  // A player's errors can tip the balance, but not this far.
  if (share(WHITE) > 0.65 || share(BLACK) > 0.8) throw notUnruly('most of its cells have one colour');

  const doubtful = range(seen.length).filter((index) => certainty[index]! < MIN_CERTAINTY);
  if (doubtful.length > 0) {
    const names = doubtful.map((index) => `row ${Math.floor(index / width) + 1} column ${(index % width) + 1}`);
    const list = names.slice(0, 4).join(', ') + (names.length > 4 ? ` and ${names.length - 4} more` : '');
    throw new Failure(
      'unsure',
      `Cannot be sure of ${list}; take the picture again without glare or anything in the way.`,
    );
  }
  return { seen, confidence: Math.min(...certainty) };
}

/** Holds no digit or symbol. The app's red error sign is not counted. */
function isPlain(cells: Cells, index: number): boolean {
  const middle = cells.boxIn(index, 0.28, 0.28, 0.72, 0.72);
  const spread = (values: number[]) => quantile(values, 0.92) - quantile(values, 0.08);
  const brightness = cells.brightness(middle);
  return spread(brightness) < 20 + 0.3 * median(brightness) || spread(cells.redness(middle)) > 25;
}
