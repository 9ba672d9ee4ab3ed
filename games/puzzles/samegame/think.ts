import { cellsOf, EMPTY, Failure, noSolution, parseMarks, patchAt } from '../kit/index.ts';
import { fewMoves, type PuzzleSolver, remembering, tapInTurn } from '../kit/think.ts';
import { NONE, parseId, type SameGame, SELECTED, without } from './rules.ts';
import { spaceOf } from './space.ts';

/** Positions times cells. */
const EFFORT = 1.5e7;
/** Cells. Up to here, a broader search from the start is as quick as mending an ending, and finds fewer moves. */
const MOST_IN_MENU = 300;

function parseClearable(id: string): SameGame {
  const puzzle = parseId(id);
  const { colours } = puzzle;
  if (String(without(puzzle, []).colours) !== String(colours)) {
    throw new Failure('bad-input', 'The game ID has a gap under a square, or between two columns, which no game has.');
  }
  if (colours.some((colour) => colour !== NONE && colours.indexOf(colour) === colours.lastIndexOf(colour)))
    throw noSolution('one square is the last of its colour');
  return puzzle;
}

const recall = remembering();

export default {
  check: ({ id }) => parseClearable(id),

  solve({ id, marks }, checkTime) {
    const puzzle = parseClearable(id);
    const selection = parseMarks(marks, puzzle, [EMPTY, SELECTED]);
    const space = spaceOf(puzzle);
    const effort = EFFORT / Math.max(space.start.length, 200);
    const limits = { effort, longest: space.start.length >> 1, hasEndgame: puzzle.colours.length > MOST_IN_MENU };
    const moves = recall(`${puzzle.width}x${puzzle.height}`, space, () => fewMoves(space, limits, checkTime));
    const cells = moves.map((move) => cellsOf(puzzle).find((cell) => space.placeOf(cell) === move)!);
    // A tap on another group ends the selection.
    const isSelected =
      cells.length > 0 && patchAt(puzzle, puzzle.colours, cells[0]!).every((cell) => selection[cell] === SELECTED);
    const decision = tapInTurn(puzzle, cells);
    return { ...decision, gestures: decision.gestures.flatMap((one) => [one, one]).slice(Number(isSelected)) };
  },
} satisfies PuzzleSolver;
