import { cellsOf, centreOf, EMPTY, noSolution, toRows } from '../kit/index.ts';
import { type PuzzleSolver, tap } from '../kit/think.ts';
import { type Flip, parseId } from './rules.ts';

const TAP = 'x';
/** Of the sets of taps that change nothing, so many are tried in every combination. */
const MOST_IDLE_SETS = 12;

const bitsOf = (cells: number[]) => cells.reduce((bits, cell) => bits | (1n << BigInt(cell)), 0n);

/** Taps add up modulo 2, so this is Gaussian elimination. Of several answers it gives the shortest. */
export function tapsToLight(puzzle: Flip): number[] {
  const cells = cellsOf(puzzle);
  const cellsIn = (bits: bigint) => cells.filter((cell) => (bits >> BigInt(cell)) & 1n);
  const basis: { flips: bigint; taps: bigint }[] = [];
  const reduced = (flips: bigint, taps: bigint) =>
    basis.reduce(
      (rest, one) =>
        (rest.flips ^ one.flips) < rest.flips ? { flips: rest.flips ^ one.flips, taps: rest.taps ^ one.taps } : rest,
      { flips, taps },
    );
  const idle: bigint[] = [];
  for (const cell of cells) {
    const rest = reduced(bitsOf(puzzle.flips[cell]!), bitsOf([cell]));
    if (rest.flips === 0n) idle.push(rest.taps);
    else basis.push(rest);
  }
  const { flips, taps } = reduced(bitsOf(cells.filter((cell) => puzzle.dark[cell])), 0n);
  if (flips !== 0n) throw noSolution('no taps light every square');
  return idle
    .slice(0, MOST_IDLE_SETS)
    .reduce((answers, set) => [...answers, ...answers.map((answer) => answer ^ set)], [taps])
    .map(cellsIn)
    .reduce((best, answer) => (answer.length < best.length ? answer : best));
}

export default {
  solve({ id }) {
    const puzzle = parseId(id);
    const taps = tapsToLight(puzzle);
    const solution = toRows(
      cellsOf(puzzle).map((cell) => (taps.includes(cell) ? TAP : EMPTY)),
      puzzle.width,
    );
    return { solution, gestures: taps.map((cell) => tap(centreOf(puzzle, cell))), anyOrder: true };
  },
} satisfies PuzzleSolver;
