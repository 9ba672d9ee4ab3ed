import { cellsOf } from '../rules/grid.ts';
import { findInk } from '../see/digits/ink.ts';
import { numbersFrom } from '../see/digits/text.ts';
import { boxAround } from '../see/grid/cells.ts';
import { inCells, text } from '../see/parts/drawings.ts';
import { inkIn, readSpot, spotsIn } from '../see/parts/numbers.ts';
import { readerOfParts } from '../see/reader-of-parts.ts';
import { GAP, parseId, printId } from './rules.ts';

export default readerOfParts({
  rank: 80,

  // A small digit on its side is too short to count as written, so any clear ink counts.
  resembles(cells) {
    let blanksLeft = cells.count - 0.85 * (cells.count - 1);
    return cellsOf(cells).every((cell) => (inkIn(cells, cell)?.strength ?? 0) > 0.15 || --blanksLeft > 0);
  },

  clues(cells) {
    // The numbers are small, and a tile's bevel is broad.
    const inks = cells.map((centre) => findInk(cells, boxAround(centre, 0.36, 0.27), { samplesPerCell: 56 }));
    const numbers = numbersFrom(1, cells.count - 1);
    return spotsIn(cells, inks).map((spot) => readSpot(cells, spot, numbers, String(GAP)));
  },
  toId: (values, { width, height }) =>
    new Set(values).size === values.length ? printId({ width, height, tiles: values.map(Number) }) : undefined,
  fromId: (id) => parseId(id).tiles.map(String),

  drawAnswers: (solution) =>
    inCells(
      solution.map((row) => row.trim().split(/\s+/)),
      (tile) => (Number(tile) ? text(tile, 0.26, [0.24, 0.28]) : ''),
    ),
});
