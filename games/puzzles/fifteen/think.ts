import { Failure } from '../../../contracts/messages/failure.ts';
import { unlessLate } from '../../../lib/work/time-limit.ts';
import { centreOf, rowsOf } from '../rules/grid.ts';
import { tap } from '../think/gestures.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { beamSearch } from './beam.ts';
import { isSolvable, joinTaps, slide } from './board.ts';
import { peel } from './peel.ts';
import { type Fifteen, GAP, parseId } from './rules.ts';

const MOST_CELLS_SEARCHED = 36;
/** Breadth times cells times taps, about a second's work: beyond it, thinking takes longer than the taps it saves. */
const MOST_EFFORT = 6e6;

function parseSolvable(id: string): Fifteen {
  const puzzle = parseId(id);
  if (isSolvable(puzzle)) return puzzle;
  throw new Failure('no-solution', 'The puzzle has no solution: two tiles are swapped, which no sliding undoes.');
}

/** A job asks again after every few taps of the answer that it was given. */
let latest: { puzzle: Fifteen; taps: number[] } | undefined;

export default {
  check: ({ id }) => parseSolvable(id),

  solve({ id }, checkTime) {
    const puzzle = parseSolvable(id);
    const { tiles } = puzzle;
    const taps = restOfLatest(puzzle) ?? search(puzzle, checkTime);
    latest = { puzzle, taps };

    const label = (cell: number) => String((cell + 1) % tiles.length || '.').padStart(String(tiles.length - 1).length);
    const solution = rowsOf(puzzle).map((row) => row.map(label).join(' '));
    return { solution, gestures: taps.map((cell) => tap(centreOf(puzzle, cell))), anyOrder: false };
  },
} satisfies PuzzleSolver;

/** Undefined unless the latest answer leads to this position. Tiles are bytes here, so a board of over 256 never matches. */
function restOfLatest({ width, tiles }: Fifteen): number[] | undefined {
  if (latest?.puzzle.width !== width || latest.puzzle.tiles.length !== tiles.length) return undefined;
  const board = Uint8Array.from(latest.puzzle.tiles);
  let gap = board.indexOf(GAP);
  for (const [done, cell] of latest.taps.entries()) {
    slide(board, width, gap, cell);
    gap = cell;
    if (board.every((tile, at) => tile === tiles[at])) return latest.taps.slice(done + 1);
  }
  return undefined;
}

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
  let best = joinTaps(puzzle.width, puzzle.tiles.indexOf(GAP), peel(puzzle, 0, () => undefined).taps);
  unlessLate(() => {
    const mostBreadth = () => MOST_EFFORT / puzzle.tiles.length / Math.max(best.length, 30);
    for (let breadth = 8; breadth <= mostBreadth(); breadth *= 4) {
      best = beamSearch(puzzle, breadth, best.length, checkTime) ?? best;
    }
  });
  return best;
}
