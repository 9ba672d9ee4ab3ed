import { CELLS, cellsOf, centreOf, EMPTY, Failure, type GridSize, range, stepFrom } from '../kit/index.ts';
import { certain, disc, inCells, likeliest, oddsOf, weighed } from '../kit/see.ts';
import type { Choice, PuzzleReader, Sight } from '../kit/see.ts';
import { AROUND, costsOfDiagrams } from './diagrams.ts';
import { DARK, parseId, printId } from './rules.ts';
import signs from './signs.ts';

const CROSS = 0b0101_1010;
/** In a random rule, how much likelier each neighbour is to be as in a cross than not. */
const ODDS_AS_CROSS = 1.5;
/** Half of all games have crosses alone, which stands when the picture favours it by this much, as a logarithm. */
const SURELY_CROSSES = 9;
const MOST_OPTIONS = 3;

const bitsIn = (bits: number) => range(8).filter((bit) => (bits >> bit) & 1);
/** A diagram is written with a letter for each neighbour that it has, in reading order. */
const LETTERS = 'abcdefgh';
const nameOf = (bits: number) =>
  bitsIn(bits)
    .map((bit) => LETTERS[bit])
    .join('') || EMPTY;
const bitsOf = (name: string) => range(8).filter((bit) => name.includes(LETTERS[bit]!));
const diagramOf = (size: GridSize, cell: number, flips: (other?: number) => boolean) =>
  AROUND.reduce((bits, way, bit) => bits + (Number(flips(stepFrom(size, cell, way))) << bit), 0);

function diagramsIn(sight: Sight): Choice[] {
  const rooms = cellsOf(sight).map((cell) => diagramOf(sight, cell, (other) => other !== undefined));
  const seen = costsOfDiagrams(sight.grid, CELLS(sight)).map((costs, cell) => {
    const [x, y] = centreOf(sight, cell);
    const possible = range(256).filter((bits) => (bits & rooms[cell]!) === bits);
    const weightOf = (bits: number) => Math.exp(-costs[bits]!) / ODDS_AS_CROSS ** bitsIn(bits ^ CROSS).length;
    return weighed(
      [x, y + 0.25],
      possible.map((bits) => [nameOf(bits), weightOf(bits)]),
    );
  });
  const crosses = rooms.map((room) => nameOf(room & CROSS));
  const byChance = (cell: number) => (ODDS_AS_CROSS / (1 + ODDS_AS_CROSS)) ** bitsIn(rooms[cell]!).length;
  const support = seen.reduce((sum, one, cell) => sum + Math.log(oddsOf(one, crosses[cell]!) / byChance(cell)), 0);
  if (support > SURELY_CROSSES) return seen.map(({ place }, cell) => certain(place, crosses[cell]!));

  // The app gives a random rule just as many neighbours as crosses have.
  const countOf = (diagrams: string[]) => diagrams.flatMap(bitsOf).length;
  if (countOf(seen.map(likeliest)) === countOf(crosses))
    return seen.map(({ place, options }) => ({ place, options: options.slice(0, MOST_OPTIONS) as Choice['options'] }));
  throw new Failure(
    'unsure',
    'The diagrams of what each square flips cannot be made out; take the picture from nearer.',
  );
}

export default {
  signs,
  clues: (sight) => [...sight.classes('cell'), ...diagramsIn(sight)],
  toId(values, { width, height }) {
    const [size, cells] = [{ width, height }, cellsOf({ width, height })];
    const flips = cells.map((cell) => [
      cell,
      ...bitsOf(values[cells.length + cell]!).flatMap((bit) => stepFrom(size, cell, AROUND[bit]!) ?? []),
    ]);
    return printId({ ...size, flips, dark: cells.map((cell) => values[cell] === DARK) });
  },
  fromId(id) {
    const puzzle = parseId(id);
    const diagrams = puzzle.flips.map((flipped, cell) => diagramOf(puzzle, cell, (other) => flipped.includes(other!)));
    return [...puzzle.dark.map((isDark) => (isDark ? DARK : EMPTY)), ...diagrams.map(nameOf)];
  },
  drawAnswers: (solution) => inCells(solution, () => disc()),
} satisfies PuzzleReader;
