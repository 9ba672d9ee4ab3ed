import { cellsOf, centreOf, noSolution, printSteps } from '../kit/index.ts';
import { drag, fewMoves, type PuzzleSolver, remembering, type Space } from '../kit/think.ts';
import { type Jump, jumpsOn, OFF_BOARD, parseId, PEG, type Pegs } from './rules.ts';

/** Of a peg with no neighbour, and of one on a cell with few jumps, beside its squared distance from the middle of all. */
const COST = { alone: 10, awkward: 60 };
/** The menu's boards have half as many. With more, a search soon succeeds or hardly ever does. */
const MANY_PEGS = 100;

/** A jump changes one cell on each third of the diagonals of either slant, so whether their counts differ in parity is fixed. */
function parseSolvable(id: string): Pegs {
  const puzzle = parseId(id);
  const pegs = cellsOf(puzzle).filter((cell) => puzzle.cells[cell] === PEG);
  for (const slant of [1, 2]) {
    const thirds = pegs.map((cell) => ((cell % puzzle.width) + slant * Math.floor(cell / puzzle.width)) % 3);
    const parities = [0, 1, 2].map((third) => thirds.filter((one) => one === third).length % 2);
    if (new Set(parities).size === 1) throw noSolution('at least two pegs always remain');
  }
  return puzzle;
}

/** A position is 1 where there is a peg, and a move is the index of a jump. */
function spaceOf(puzzle: Pegs, jumps: Jump[]): Space {
  const { width } = puzzle;
  const partOf = (part: number) => Int32Array.from(jumps, (jump) => jump[part]!);
  const [froms, overs, tos] = [partOf(0), partOf(1), partOf(2)];
  const board = cellsOf(puzzle).filter((cell) => puzzle.cells[cell] !== OFF_BOARD);
  const ways = cellsOf(puzzle).map((cell) => jumps.filter(([from, over]) => from === cell || over === cell));
  const partners = ways.map((some, cell) => [...new Set(some.map(([from, over]) => (from === cell ? over : from)))]);
  const awkwardness = ways.map((some) => COST.awkward / (some.length + 0.5));
  return {
    start: Uint8Array.from(puzzle.cells, (cell) => Number(cell === PEG)),
    moves(pegs) {
      const moves = [];
      for (let at = 0; at < jumps.length; at++)
        if (pegs[froms[at]!] && pegs[overs[at]!] && !pegs[tos[at]!]) moves.push(at);
      return moves;
    },
    play(pegs, jump) {
      pegs[froms[jump]!] = pegs[overs[jump]!] = 0;
      pegs[tos[jump]!] = 1;
    },
    distance(pegs) {
      let [count, sumX, sumY, squares, cost] = [0, 0, 0, 0, 0];
      for (const cell of board) {
        if (!pegs[cell]) continue;
        const x = cell % width;
        const y = (cell - x) / width;
        count++;
        sumX += x;
        sumY += y;
        squares += x * x + y * y;
        cost += awkwardness[cell]!;
        if (!partners[cell]!.some((other) => pegs[other])) cost += COST.alone;
      }
      return count === 1 ? 0 : 1 + cost + squares - (sumX ** 2 + sumY ** 2) / count;
    },
  };
}

const recall = remembering();

export default {
  check: ({ id }) => parseSolvable(id),

  solve({ id }, checkTime) {
    const puzzle = parseSolvable(id);
    const jumps = jumpsOn(puzzle);
    const space = spaceOf(puzzle, jumps);
    // Every answer is as long as any other.
    const longest = puzzle.cells.filter((cell) => cell === PEG).length;
    const search = () =>
      fewMoves(space, { effort: 0, longest, ...(longest > MANY_PEGS && { broadest: 256 }) }, checkTime);
    const made = recall(String(jumps), space, search).map((move) => jumps[move]!);
    const arrows = made.map(([from, over]) => ({ 1: '→', [-1]: '←' })[over - from] ?? (over > from ? '↓' : '↑'));
    const starts = made.map(([from]) => from);
    const gestures = made.map(([from, , to]) => drag([centreOf(puzzle, from), centreOf(puzzle, to)]));
    return { solution: printSteps(puzzle, starts, arrows), gestures, anyOrder: false };
  },
} satisfies PuzzleSolver;
