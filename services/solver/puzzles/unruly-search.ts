import { BLACK, brokenRule, type Cell, EMPTY, linesOf, type Unruly, WHITE } from '../../../contracts/puzzles/unruly.ts';

const COLOURS = [BLACK, WHITE] as const;

/** Depth-first search that draws every conclusion a single line allows before each guess. */
export function findSolutions(puzzle: Unruly, limit: number, checkTime: () => void): Cell[][] {
  const { width, height } = puzzle;
  const lines = linesOf(puzzle).map(({ indices }) => indices);
  const linesThrough = (index: number) => [Math.floor(index / width), height + (index % width)];
  // Guessing in the lines that have failed most often finds a contradiction early instead of over and over.
  const failures = lines.map(() => 1);
  const solutions: Cell[][] = [];

  function propagate(cells: Cell[], dirty: Set<number>): boolean {
    for (const line of dirty) {
      dirty.delete(line);
      const indices = lines[line]!;
      const narrowed = narrowLine(indices.map((index) => cells[index]!));
      if (!narrowed) {
        failures[line]!++;
        return false;
      }
      indices.forEach((index, at) => {
        if (cells[index] === narrowed[at]) return;
        cells[index] = narrowed[at]!;
        for (const crossing of linesThrough(index)) if (crossing !== line) dirty.add(crossing);
      });
    }
    return !puzzle.uniqueLines || !brokenRule(puzzle, cells);
  }

  function tightestEmptyCell(cells: Cell[]): number | undefined {
    const pressure = lines.map((indices, line) => failures[line]! / indices.filter((i) => cells[i] === EMPTY).length);
    let tightest: number | undefined;
    let highest = 0;
    cells.forEach((cell, index) => {
      if (cell !== EMPTY) return;
      const total = linesThrough(index).reduce((sum, line) => sum + pressure[line]!, 0);
      if (total > highest) [tightest, highest] = [index, total];
    });
    return tightest;
  }

  function search(cells: Cell[], dirty: Iterable<number>): void {
    checkTime();
    if (!propagate(cells, new Set(dirty))) return;
    const guess = tightestEmptyCell(cells);
    if (guess === undefined) return void solutions.push(cells);
    // Leaning towards a chessboard keeps every line balanced, which fills a sparse grid without dead ends.
    const onBlackSquare = (Math.floor(guess / width) + (guess % width)) % 2 === 0;
    for (const colour of onBlackSquare ? COLOURS : COLOURS.toReversed()) {
      if (solutions.length < limit) search(cells.with(guess, colour), linesThrough(guess));
    }
  }

  search([...puzzle.givens], lines.keys());
  return solutions;
}

// A prefix of a line is summed up by how it ends, and by its lead of black over white.
// Its endings are: one black, two blacks, one white, two whites, nothing yet.
const ENDINGS = 5;
const START = 4;
const FORBIDDEN = -1;
const NEXT_ENDING = { [BLACK]: [1, FORBIDDEN, 0, 0, 0], [WHITE]: [2, 2, 3, FORBIDDEN, 2] };
/** A set of leads is a bit mask. No lead above 12 can be made up in a line of 64, so bit 15 stands for a tie. */
const TIE = 1 << 15;
const after = (leads: number, colour: Cell) => (colour === BLACK ? leads << 1 : leads >>> 1);
const before = (leads: number, colour: Cell) => (colour === BLACK ? leads >>> 1 : leads << 1);

/** Fills each cell on which all legal completions of the line agree. Undefined when there is no completion. */
export function narrowLine(line: readonly Cell[]): Cell[] | undefined {
  const reachable = new Int32Array((line.length + 1) * ENDINGS);
  reachable[START] = TIE;
  line.forEach((cell, at) => {
    forEachChoice(cell, (colour, ending, next) => {
      reachable[(at + 1) * ENDINGS + next]! |= after(reachable[at * ENDINGS + ending]!, colour);
    });
  });

  const finishable = new Int32Array(reachable.length).fill(TIE, line.length * ENDINGS);
  const narrowed = [...line];
  for (let at = line.length - 1; at >= 0; at--) {
    const possible = { [BLACK]: false, [WHITE]: false };
    forEachChoice(line[at]!, (colour, ending, next) => {
      const leads = before(finishable[(at + 1) * ENDINGS + next]!, colour) & reachable[at * ENDINGS + ending]!;
      finishable[at * ENDINGS + ending]! |= leads;
      if (leads !== 0) possible[colour] = true;
    });
    if (!possible[BLACK] && !possible[WHITE]) return undefined;
    if (possible[BLACK] !== possible[WHITE]) narrowed[at] = possible[BLACK] ? BLACK : WHITE;
  }
  return narrowed;
}

function forEachChoice(cell: Cell, visit: (colour: (typeof COLOURS)[number], ending: number, next: number) => void) {
  for (const colour of COLOURS) {
    if (cell !== EMPTY && cell !== colour) continue;
    NEXT_ENDING[colour].forEach((next, ending) => {
      if (next !== FORBIDDEN) visit(colour, ending, next);
    });
  }
}
