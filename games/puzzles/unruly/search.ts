import { noSolution } from '../kit/index.ts';
import { BLACK, type Cell, EMPTY, linesOf, type Unruly, WHITE } from './rules.ts';

const COLOURS = [BLACK, WHITE] as const;

/** Draws every conclusion that single lines allow. It finishes most puzzles, and can name the line at fault. */
export function narrowGrid(puzzle: Unruly): Cell[] {
  const cells = [...puzzle.givens];
  const lines = linesOf(puzzle);
  const dirty = new Set(lines);
  for (const line of dirty) {
    const narrowed = narrowLine(line.indices.map((index) => cells[index]!));
    if (!narrowed) throw noSolution(`${line.name} cannot be completed`);
    line.indices.forEach((index, at) => {
      if (cells[index] === narrowed[at]) return;
      cells[index] = narrowed[at]!;
      dirty.add(lines[Math.floor(index / puzzle.width)]!).add(lines[puzzle.height + (index % puzzle.width)]!);
    });
    dirty.delete(line);
  }
  return cells;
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
