import { range } from '../../../lib/geometry/statistics.ts';
import { EMPTY } from '../rules/grid.ts';
import { renamed } from '../see/choices.ts';
import { disc, inCells, text } from '../see/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { DUE, printId, printRows } from './rules.ts';
import signs from './signs.ts';

/** The palette's colours are always in the same order, so only their number counts. */
const asPeg = (colour: string) => (colour === EMPTY ? EMPTY : 'o');
const fromId = (id: string) => (signs.shown(id).palette as string[]).map(asPeg);

export default {
  signs,
  // The hints of any more pegs lie too far from the grid.
  allows: ({ width }) => width <= 6,
  clues: (sight) => sight.classes('palette').map((place) => renamed(place, asPeg)),
  toId(values, { width, height }) {
    const colours = values.filter((value) => value !== EMPTY).length;
    const id = printId({ width, height, colours, options: '' });
    return colours >= 2 && colours <= 10 && String(fromId(id)) === String(values) ? id : undefined;
  },
  fromId,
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
