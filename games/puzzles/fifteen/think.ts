import { centreOf, noSolution, rowsOf } from '../kit/index.ts';
import { fewMoves, type PuzzleSolver, remembering, tap } from '../kit/think.ts';
import { isSolvable, joinTaps, slide } from './board.ts';
import { peel } from './peel.ts';
import { type Fifteen, GAP, parseId } from './rules.ts';
import { ALONG_ROW, spaceOf } from './space.ts';

const MOST_CELLS_SEARCHED = 36;
/** In positions, about half a second's work: beyond it, thinking takes longer than the taps it saves. */
const EFFORT = 1.2e6;

function parseSolvable(id: string): Fifteen {
  const puzzle = parseId(id);
  if (isSolvable(puzzle)) return puzzle;
  throw noSolution('two tiles are swapped, which no sliding undoes');
}

const recall = remembering<Uint16Array>();

export default {
  check: ({ id }) => parseSolvable(id),

  solve({ id }, checkTime) {
    const puzzle = parseSolvable(id);
    const { tiles } = puzzle;
    const taps = recall(`${puzzle.width}x${puzzle.height}`, replayOf(puzzle), () => search(puzzle, checkTime));

    const label = (cell: number) => String((cell + 1) % tiles.length || '.').padStart(String(tiles.length - 1).length);
    const solution = rowsOf(puzzle).map((row) => row.map(label).join(' '));
    return { solution, gestures: taps.map((cell) => tap(centreOf(puzzle, cell))), anyOrder: false };
  },
} satisfies PuzzleSolver;

const replayOf = ({ width, tiles }: Fifteen) => ({
  start: Uint16Array.from(tiles),
  play: (board: Uint16Array, cell: number) => slide(board, width, board.indexOf(GAP), cell),
});

function search(puzzle: Fifteen, checkTime: () => void): number[] {
  const { width, height, tiles } = puzzle;
  const { taps: opening, rest } = peel(puzzle, MOST_CELLS_SEARCHED, checkTime);
  const corner = (height - rest.height) * width + width - rest.width;
  const ending = fewTaps(rest, checkTime).map(
    (cell) => corner + Math.floor(cell / rest.width) * width + (cell % rest.width),
  );
  return joinTaps(width, tiles.indexOf(GAP), [...opening, ...ending]);
}

/** Starts from a sure but long answer, and shortens it with ever broader searches while there is time. */
function fewTaps(puzzle: Fifteen, checkTime: () => void): number[] {
  const known = joinTaps(puzzle.width, puzzle.tiles.indexOf(GAP), peel(puzzle, 0, () => undefined).taps);
  return fewMoves(spaceOf(puzzle), { effort: EFFORT, known }, checkTime).map((move) => move % ALONG_ROW);
}
