import { neighboursOf, patchAt, patchesOf, pick, range, regionOfEach } from '../kit/index.ts';
import { fewMoves, type PuzzleSolver, remembering, type Space, tapInTurn } from '../kit/think.ts';
import { type Flood, flooded, parseId } from './rules.ts';

/** Positions times patches. */
const EFFORT = 2e7;

/** A position says of each patch whether it is flooded, and a move is a colour. */
function spaceOf(puzzle: Flood): Space {
  const patches = patchesOf(puzzle, puzzle.colours);
  const patchOf = regionOfEach(patches);
  const around = (cells: number[]) => cells.flatMap((cell) => neighboursOf(puzzle, cell));
  const beside = patches.map((cells) => [...new Set(pick(patchOf, around(cells)))]);
  const colours = patches.map(([cell]) => puzzle.colours[cell!]!);
  const ofColour = range(10).map((colour) => range(patches.length).filter((patch) => colours[patch] === colour));
  const isNext = (position: Uint8Array, patch: number) =>
    !position[patch] && beside[patch]!.some((other) => position[other]);
  const [queue, depths] = [new Int32Array(patches.length), new Int32Array(patches.length)];
  return {
    start: Uint8Array.from(patches, (_, patch) => Number(patch === 0)),
    moves: (position) => range(10).filter((colour) => ofColour[colour]!.some((patch) => isNext(position, patch))),
    play(position, colour) {
      for (const patch of ofColour[colour]!) if (isNext(position, patch)) position[patch] = 1;
    },
    // The far patches count most.
    distance(position) {
      let [queued, sum] = [0, 0];
      for (let patch = 0; patch < position.length; patch++) {
        depths[patch] = position[patch]! - 1;
        if (position[patch]) queue[queued++] = patch;
      }
      for (let at = 0; queued < position.length; at++) {
        for (const next of beside[queue[at]!]!) {
          if (depths[next]! >= 0) continue;
          depths[next] = depths[queue[at]!]! + 1;
          sum += depths[next] ** 2;
          queue[queued++] = next;
        }
      }
      return sum;
    },
  };
}

function search(puzzle: Flood, checkTime: () => void): number[] {
  const space = spaceOf(puzzle);
  const effort = EFFORT / space.start.length;
  const moves = fewMoves(space, { effort, longest: space.start.length }, checkTime);
  if (moves.length <= (puzzle.limit ?? Infinity)) return moves;
  // This goes on until it is within the limit.
  return fewMoves(space, { effort, longest: puzzle.limit }, checkTime);
}

const recall = remembering();

export default {
  check: ({ id }) => parseId(id),

  solve({ id }, checkTime) {
    const puzzle = parseId(id);
    const after = (colours: ArrayLike<number>, colour: number) =>
      flooded({ ...puzzle, colours: Array.from(colours) }, colour).colours;
    const replay = {
      start: Uint8Array.from(puzzle.colours),
      play: (colours: Uint8Array, colour: number) => colours.set(after(colours, colour)),
    };
    const moves = recall(`${puzzle.width}x${puzzle.height} ${puzzle.limit}`, replay, () => search(puzzle, checkTime));

    // Each tap is on a cell that it floods, where a second tap does nothing.
    let { colours } = puzzle;
    const cells = moves.map((colour) => {
      const before = colours;
      colours = after(before, colour);
      return patchAt(puzzle, colours, 0).find((cell) => before[cell] === colour)!;
    });
    return tapInTurn(puzzle, cells);
  },
} satisfies PuzzleSolver;
