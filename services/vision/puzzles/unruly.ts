import { Failure } from '../../../contracts/failure.ts';
import { distance, fitHomography, type Point, rectangle } from '../../../contracts/geometry.ts';
import { cellAt, centreOf } from '../../../contracts/puzzles/grid.ts';
import { BLACK, type Cell, EMPTY, parseId, printId, toRows, WHITE } from '../../../contracts/puzzles/unruly.ts';
import type { Cells } from '../grid/cells.ts';
import { median, quantile, range } from '../statistics.ts';
import { unsureOf } from './parts/choice.ts';
import { disc, inCells } from './parts/drawings.ts';
import { colourAt, cornersOf } from './parts/fills.ts';
import { type PuzzleReader, type Sighting, turnsOf } from './puzzle-reader.ts';
import { sortShades } from './shades.ts';
import { uprightOf, withoutMarks } from './unruly-bevels.ts';

const BY_SHADE: Cell[] = [BLACK, EMPTY, WHITE];
const MIN_CERTAINTY = 0.3;
/** The app's smallest grid. */
const MIN_SIDE = 6;

export const unrulyReader: PuzzleReader = {
  resembles: (cells, isNamed) =>
    !cells.isNight && (isNamed || (cells.width % 2 === 0 && cells.height % 2 === 0 && isGrey(cells))),

  read(asItLies, knownId) {
    const { seen, confidence } = readCells(asItLies);
    const turns = [...turnsOf(asItLies)].map((cells) => ({
      cells,
      seen: cells.map(seenThrough(cells, asItLies, seen)),
    }));
    if (!knownId) {
      const { cells, seen } = turns[uprightOf(turns)]!;
      const givens = withoutMarks(cells, seen);
      return sighting(
        { width: cells.width, height: cells.height, uniqueLines: false, givens },
        cells,
        seen,
        confidence,
      );
    }
    const puzzle = parseId(knownId);
    const turn = turns.find(
      ({ cells, seen }) =>
        cells.width === puzzle.width && puzzle.givens.every((given, at) => given === EMPTY || given === seen[at]),
    );
    if (!turn)
      throw new Failure('table-changed', 'The screen shows another puzzle than the one that this job began with.');
    return sighting(puzzle, turn.cells, turn.seen, confidence);
  },

  drawAnswers(solution, id) {
    const { givens } = parseId(id);
    return inCells(solution, (cell, at) =>
      givens[at] !== EMPTY ? '' : cell === BLACK ? disc('#000') : disc('#fff', '#000'),
    );
  },
};

function sighting(puzzle: ReturnType<typeof parseId>, cells: Cells, seen: Cell[], confidence: number): Sighting {
  const marks = seen.map((cell, index) => (puzzle.givens[index] === EMPTY ? cell : EMPTY));
  return { cells, id: printId(puzzle), marks: toRows(marks, cells.width), confidence };
}

/** What was seen in each cell of the same grid under another turn. */
function seenThrough(turned: Cells, asItLies: Cells, seen: Cell[]): (centre: Point) => Cell {
  const toAsItLies = fitHomography(
    rectangle(turned.width, turned.height),
    turned.corners.map((corner) => {
      const gaps = asItLies.corners.map((other) => distance(corner, other));
      return rectangle(asItLies.width, asItLies.height)[gaps.indexOf(Math.min(...gaps))]!;
    }),
  );
  return (centre) => seen[cellAt(asItLies, toAsItLies(centre))!]!;
}

/** In every other game, nearly all cells have the colour of the margin. */
function isGrey(cells: Cells): boolean {
  if (cells.isCroppedTight) return true;
  const shades = cells.map((centre) => colourAt(cells, cornersOf(centre, 0.3).slice(-1))[1]);
  return quantile(shades, 0.35) < 0.8;
}

function readCells(cells: Cells): { seen: Cell[]; confidence: number } {
  const { width, height } = cells;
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
  if (cells.count >= 100 && Math.min(share(WHITE), share(BLACK)) < 0.02) throw notUnruly('it lacks one colour');
  // A player's errors can tip the balance, but not this far.
  if (share(WHITE) > 0.65 || share(BLACK) > 0.8) throw notUnruly('most of its cells have one colour');

  const doubtful = range(seen.length).filter((index) => certainty[index]! < MIN_CERTAINTY);
  if (doubtful.length > 0) throw unsureOf(doubtful.map((index) => centreOf(cells, index)));
  return { seen, confidence: Math.min(...certainty) };
}

/** Holds no digit or symbol. The app's red error sign is not counted. */
function isPlain(cells: Cells, index: number): boolean {
  const middle = cells.boxIn(index, 0.28, 0.28, 0.72, 0.72);
  const spread = (values: Float32Array) => quantile(values, 0.92) - quantile(values, 0.08);
  const brightness = cells.brightness(middle);
  return spread(brightness) < 20 + 0.3 * median(brightness) || spread(cells.redness(middle)) > 25;
}
