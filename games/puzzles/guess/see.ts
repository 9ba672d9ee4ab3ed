import { range } from '../../../lib/geometry/statistics.ts';
import type { Choice } from '../../../lib/imaging/grid/choice.ts';
import { SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { oddsOf, weighed } from '../see/choices.ts';
import { disc, inCells, text } from '../see/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import type { Sight } from '../see/sight.ts';
import { COLOURS, DUE, parseId, printId, printRows } from './rules.ts';
import signs from './signs.ts';

/** The odds, at each place, below which no palette fits. */
const POOR_FIT = 0.5;

/** The number of colours fixes which of them lies where, so the palette is read as a whole. */
function readPalette(sight: Sight): Choice {
  const [places, { width, height }] = [sight.classes('palette'), sight];
  const odds = range(Math.min(COLOURS.length, height + 1) - 1, 2).map((colours) => {
    const { palette } = signs.shown(printId({ width, height, colours, options: '' }));
    return [String(colours), places.reduce((all, place, at) => all * oddsOf(place, String(palette[at])), 1)] as const;
  });
  return weighed([-1, (height + 1) / 2], [...odds, [SOMETHING_ELSE, POOR_FIT ** places.length]]);
}

export default {
  signs,
  // The hints of any more pegs lie too far from the grid.
  allows: ({ width }) => width <= 6,
  hasNoClues: true,
  clues: (sight) => [readPalette(sight)],
  toId: ([colours], { width, height }) => printId({ width, height, colours: Number(colours), options: '' }),
  fromId: (id) => [String(parseId(id).colours)],
  marks: {
    on: 'cells',
    read: (sight) => ['peg', 'due', 'upper', 'lower'].flatMap((layer) => sight.classes(layer)),
    print(values, { width, height }) {
      const rest = [...values];
      const inRows = (count: number) => range(height).map(() => rest.splice(0, count).join(''));
      const [pegs, due, upper, lower] = [width, 1, Math.ceil(width / 2), Math.floor(width / 2)].map(inRows);
      return printRows(pegs!.map((row, y) => ({ pegs: row, hints: upper![y]! + lower![y]!, isDue: due![y] === DUE })));
    },
  },
  drawAnswers: (solution) =>
    inCells(
      solution.map((row) => row.slice(0, Math.max(0, row.indexOf(DUE)))),
      (colour) => disc('#fff') + text(colour, 0.45),
    ),
} satisfies PuzzleReader;
