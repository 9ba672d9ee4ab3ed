import {
  between,
  distance,
  fitHomography,
  type Mapping,
  type Point,
  rectangle,
} from '../../../contracts/messages/geometry.ts';
import { range } from '../../geometry/statistics.ts';
import type { Box } from '../../imaging/grid/grid.ts';
import { boxRound } from '../../imaging/grid/lattice.ts';
import type { LabelledGrid, Specimen } from '../specimen.ts';

/** What a picture must show of a specimen to be read, in the canvas's pixels. */
export interface Subject {
  outline: Point[];
  /** Close enough together that nothing can lie on it unnoticed. */
  points(): Point[];
  /** Without a grid, a length that must stay about as clear as a cell. */
  cell: number;
  /** In the picture's pixels. */
  leastCellPx: number;
  mostCellPx: number;
}

const LEAST_CELL_PX = 9;
const LEAST_CELL_WITH_TEXT_PX = 16;
const LEAST_TEXT_BOX_PX = 11;
/** In cells: so much of a piece that stands on an outer line must show beyond it. */
const OVERHANG = 0.3;

export function spreadOver({ left, top, right, bottom }: Box, across: number, down: number): Point[] {
  return range(down + 1).flatMap((row) =>
    range(across + 1).map((column): Point => [
      left + ((right - left) * column) / across,
      top + ((bottom - top) * row) / down,
    ]),
  );
}

export const gridToCanvas = ({ width, height, corners }: LabelledGrid): Mapping =>
  fitHomography(rectangle(width, height), corners);

export function subjectOf({ grid, rods, canvas }: Specimen): Subject {
  if (grid && grid !== 'unknown') return gridSubject(grid);
  const whole = { left: 0, top: 0, right: canvas.width, bottom: canvas.height };
  const box = rods?.length ? boxRound([...rods.flat(), ...shrunk(whole)]) : whole;
  return {
    outline: spreadOver(box, 4, 4),
    points: () =>
      rods?.length ? rods.flatMap(([a, b]) => range(41).map((at) => between(a, b, at / 40))) : spreadOver(box, 40, 40),
    cell: Math.max(canvas.width, canvas.height) / 24,
    leastCellPx: rods?.length ? 18 : LEAST_CELL_PX,
    mostCellPx: Infinity,
  };
}

const shrunk = ({ right, bottom }: Box): Point[] => rectangle(right * 0.6, bottom * 0.6, right * 0.2, bottom * 0.2);

function gridSubject(grid: LabelledGrid): Subject {
  const { width: columns, height: rows, corners, places, texts } = grid;
  const overhang = grid.margin ?? (places.some(({ at: [x, y] }) => x === 0 && y === 0) ? OVERHANG : 0);
  const written = texts.filter(({ text }) => text !== '').map(({ box }) => box);
  // Clues in the margin belong to the grid. A keypad does not, and may be out of the picture.
  const isOfGrid = ({ left, top, right, bottom }: Box) =>
    left > -1.1 && top > -1.1 && right < columns + 1.1 && bottom < rows + 1.1;
  const box = boxRound([
    ...rectangle(columns + 2 * overhang, rows + 2 * overhang, -overhang, -overhang),
    ...places.map(({ at }) => at),
    ...written
      .filter(isOfGrid)
      .flatMap(({ left, top, right, bottom }) => rectangle(right - left, bottom - top, left, top)),
  ]);
  const toCanvas = gridToCanvas(grid);
  const legible = written.map(({ top, bottom }) =>
    Math.max(LEAST_TEXT_BOX_PX / (bottom - top), LEAST_CELL_WITH_TEXT_PX),
  );
  return {
    outline: spreadOver(box, 4, 4).map(toCanvas),
    points: () => spreadOver(box, columns * 6, rows * 6).map(toCanvas),
    cell: distance(corners[0], corners[1]) / columns,
    leastCellPx: Math.max(LEAST_CELL_PX, ...legible),
    mostCellPx: 90,
  };
}
