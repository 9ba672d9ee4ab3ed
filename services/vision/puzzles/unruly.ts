import { Failure } from '../../../contracts/failure.ts';
import { BLACK, type Cell, EMPTY, parseId, printId, toRows, WHITE } from '../../../contracts/puzzles/unruly.ts';
import type { Box, Cells } from '../grid/cells.ts';
import { mean, median, quantile, range } from '../statistics.ts';
import type { PuzzleReader } from './puzzle-reader.ts';
import { sortShades } from './shades.ts';

const BY_SHADE: Cell[] = [BLACK, EMPTY, WHITE];
const MIN_CERTAINTY = 0.3;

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

  const { shades, certainty, misfit } = sortShades(cells);
  const seen = shades.map((shade) => BY_SHADE[shade]!);
  const share = (cell: Cell) => seen.filter((other) => other === cell).length / seen.length;
  const cluttered = range(seen.length).filter((index) => !isPlain(cells, index));
  if (cluttered.length > 0.1 * seen.length) throw notUnruly('its cells are not plain');
  if (misfit.inside > 0.12) throw notUnruly('its cells are not black, white and grey');
  if (misfit.margin > 0.6) throw notUnruly('one side has no light margin');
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

function boxIn({ grid }: Cells, index: number, left: number, top: number, right: number, bottom: number): Box {
  const [x, y] = [index % grid.width, Math.floor(index / grid.width)];
  return { left: x + left, top: y + top, right: x + right, bottom: y + bottom };
}

/** Holds no digit or symbol. The app's red error sign is not counted. */
function isPlain(cells: Cells, index: number): boolean {
  const middle = boxIn(cells, index, 0.28, 0.28, 0.72, 0.72);
  const spread = (values: number[]) => quantile(values, 0.92) - quantile(values, 0.08);
  const brightness = cells.brightness(middle);
  return spread(brightness) < 20 + 0.3 * median(brightness) || spread(cells.redness(middle)) > 25;
}

/** Below this size a clue's bevel, one thirty-second of a cell, is too faint to go by. */
const BEVEL_MIN_CELL_PX = 16;

/**
 * A given clue has a bevel, and a player's mark is flat. A cell counts as a mark only if others of its colour
 * show their bevel clearly; a mark taken for a clue is kept if it is right, and makes the puzzle unsolvable if not.
 */
function withoutMarks(cells: Cells, seen: Cell[]): Cell[] {
  if (cells.pitchPx < BEVEL_MIN_CELL_PX) return seen;
  const bevels = range(seen.length).map((index) => bevelStrength(cells, index));
  const of = (colour: Cell) => bevels.filter((_, index) => seen[index] === colour);
  const clueLike = { [BLACK]: quantile(of(BLACK), 0.9), [WHITE]: quantile(of(WHITE), 0.9) };
  return seen.map((cell, index) => {
    const isMark = cell !== EMPTY && clueLike[cell] > 10 && bevels[index]! < 0.25 * clueLike[cell];
    return isMark ? EMPTY : cell;
  });
}

/** The bevel is a dark line inside the top and left sides, and a light one inside the bottom and right. */
function bevelStrength(cells: Cells, index: number): number {
  const thickness = 1 / 32;
  const lines = (first: number, vertical: boolean) =>
    range(9, first).map((line) => {
      const [from, to] = [line * thickness, (line + 1) * thickness];
      const box = vertical ? boxIn(cells, index, from, 0.3, to, 0.7) : boxIn(cells, index, 0.3, from, 0.7, to);
      return mean(cells.brightness(box));
    });
  // A line stands out from both its sides, which the slope down to the cell's border does not.
  const ridge = (values: number[]) =>
    Math.max(...range(5, 2).map((at) => values[at]! - Math.max(values[at - 2]!, values[at + 2]!)));
  const groove = (values: number[]) => ridge(values.map((value) => -value));
  return mean([true, false].map((vertical) => groove(lines(1, vertical)) + ridge(lines(22, vertical))));
}
