import { range } from '../kit/index.ts';
import { disc, inCells, type PuzzleReader, text } from '../kit/see.ts';
import { readHints, readPalette } from './margins.ts';
import { DUE, LIT, parseId, printId, printRows, WHITE } from './rules.ts';
import signs from './signs.ts';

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
    read: (sight) => [...sight.classes('peg'), ...sight.classes('due'), ...readHints(sight)],
    print(values, { width, height }) {
      const rest = [...values];
      const inRows = (count: number) => range(height).map(() => rest.splice(0, count).join(''));
      const [pegs, due, upper, lower] = [width, 1, Math.ceil(width / 2), Math.floor(width / 2)].map(inRows);
      return printRows(
        pegs!.map((row, y) => {
          const [hints, isDue] = [upper![y]! + lower![y]!, due![y] === DUE];
          return { pegs: row, hints: isDue ? hints.replaceAll(WHITE, LIT) : hints, isDue };
        }),
      );
    },
  },
  drawAnswers: (solution) =>
    inCells(
      solution.map((row) => row.slice(0, Math.max(0, row.indexOf(DUE)))),
      (colour) => disc('#fff') + text(colour, 0.45),
    ),
} satisfies PuzzleReader;
