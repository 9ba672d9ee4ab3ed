import type { Point } from '../../../contracts/geometry.ts';
import { innerEdgesOf, LINE, NO_LINE } from '../../../contracts/puzzles/edges.ts';
import { DIRECTIONS, EMPTY } from '../../../contracts/puzzles/grid.ts';
import { BLACK, parseId, printId, WHITE } from '../../../contracts/puzzles/pearl.ts';
import { boxAround, perGrid } from '../grid/cells.ts';
import { mean } from '../statistics.ts';
import { firstOf, likeliest } from './parts/choice.ts';
import { whiteDiscAt } from './parts/discs.ts';
import { onEdges } from './parts/drawings.ts';
import { darkShare, fillsOf, hasBlankCorners, lightness } from './parts/fills.ts';
import { linesOf, weightOf } from './parts/lines.ts';
import { toValue } from './parts/numbers.ts';
import { readerOfParts } from './reader-of-parts.ts';

const shifted = ([x, y]: Point, [dx, dy]: Point, by: number): Point => [x + by * dx, y + by * dy];

const pearlsOf = perGrid((cells) =>
  cells.map((centre, at) => {
    const { paper } = fillsOf(cells)[at]!;
    // A player's line darkens the middle too, but not on every side.
    const lightest = Math.max(...DIRECTIONS.map((way) => lightness(cells, shifted(centre, way, 0.17), 0.02)));
    const middle = lightness(cells, centre, 0.08);
    return firstOf(centre, [
      [WHITE, Math.min(whiteDiscAt(cells, centre), 60 * (middle / paper - 0.8))],
      [BLACK, 45 * (0.6 - Math.max(lightest, middle) / paper)],
    ]);
  }),
);

export const pearlReader = readerOfParts({
  game: 'pearl',

  resembles(cells) {
    const share = (colour: string) =>
      pearlsOf(cells).filter((pearl) => likeliest(pearl) === colour).length / cells.count;
    // A player's loop hides the middles of up to half the lines.
    const isRuled = weightOf(linesOf(cells), 0.75) < 3 * weightOf(linesOf(cells), 0.55);
    return (
      darkShare(cells) < 0.02 &&
      isRuled &&
      share(WHITE) > 0 &&
      share(BLACK) > 0 &&
      share(EMPTY) < 0.92 &&
      hasBlankCorners(cells)
    );
  },

  clues: pearlsOf,
  toId: (values, { width, height }) =>
    printId({ width, height, clues: values.map((value) => (value === BLACK || value === WHITE ? value : null)) }),
  fromId: (id) => parseId(id).clues.map(toValue),

  marks: {
    on: 'edges',
    read: (cells) =>
      innerEdgesOf(cells).map(({ middle, cells: beside }) => {
        const [across, along] = (Number.isInteger(middle[0]) ? DIRECTIONS : DIRECTIONS.slice(1)) as [Point, Point];
        const paper = mean(beside.map((cell) => fillsOf(cells)[cell]!.paper));
        const link = Math.max(...[-0.11, 0.11].map((by) => lightness(cells, shifted(middle, across, by), 0.04)));
        const grey = (by: number) => mean(cells.brightness(boxAround(shifted(middle, along, by), 0.1)));
        return firstOf(middle, [
          [LINE, 40 * (0.58 - link / paper)],
          [NO_LINE, 120 * (0.91 - grey(0) / Math.min(grey(-0.26), grey(0.26)))],
        ]);
      }),
  },
  drawAnswers: (solution) => onEdges(solution, 'across'),
});
