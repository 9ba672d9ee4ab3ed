import { distance, noSolution, type Puzzle } from '../kit/index.ts';
import { fewMoves, type PuzzleSolver, remembering, type Space, tap } from '../kit/think.ts';
import { BLUE, countOf, facesIn, parsePosition, PLAIN, type Position, rollsOf, UNKNOWN } from './position.ts';
import { type Cube, inGridUnits, parseId } from './rules.ts';
import { SOLIDS } from './solids.ts';

/** Positions times their length: about half a second's work. */
const MOST_EFFORT = 6e7;
/** Against one face that is still plain. */
const STRAY_WEIGHT = 0.15;

function parseSolvable({ id, marks }: Puzzle): [Cube, Position] {
  const puzzle = parseId(id);
  const start = parsePosition(puzzle, marks);
  const [most, { faces }] = [start.length - 1 - countOf(PLAIN, start.subarray(1)), SOLIDS[puzzle.solid]];
  if (most >= faces) return [puzzle, start];
  throw noSolution(`the solid has ${faces} faces, and blue for ${most}`);
}

const recall = remembering();

export default {
  check: parseSolvable,

  solve(given, checkTime) {
    const [puzzle, start] = parseSolvable(given);
    const { exits, play, shown } = rollsOf(puzzle);
    const isPartial = start.includes(UNKNOWN, 1);
    const space: Space = {
      start,
      moves: (position) => exits[position[0]!]!,
      play,
      distance: isPartial ? untilOneShows(puzzle, shown) : untilAllBlue(puzzle),
    };
    const search = () => fewMoves(space, { effort: MOST_EFFORT / start.length }, checkTime);
    const rolls = isPartial ? search() : recall(given.id.split(':')[0]!, space, search);
    return {
      solution: ['#'.repeat(SOLIDS[puzzle.solid].faces)],
      // A tap rolls the solid towards it.
      gestures: rolls.map((cell) => tap(inGridUnits(puzzle, puzzle.centres[cell]!))),
      anyOrder: false,
      ...(isPartial && { isPartial }),
    };
  },
} satisfies PuzzleSolver;

const untilOneShows = (puzzle: Cube, shown: number[]) => (position: Position) =>
  shown.some((face) => facesIn(puzzle, position)[face] === UNKNOWN) ? 0 : 1;

/** Plain faces, and how far the blue cells are from the solid: none should be left behind. */
function untilAllBlue({ solid, centres }: Cube): Space['distance'] {
  const { faces } = SOLIDS[solid];
  const apart = centres.map((from) => Float32Array.from(centres, (to) => distance(from, to)));
  return (position) => {
    let [plain, far] = [0, 0];
    for (let face = 1; face <= faces; face++) plain += 1 - position[face]!;
    const row = apart[position[0]!]!;
    for (let cell = 0; cell < row.length; cell++) if (position[1 + faces + cell] === BLUE) far += row[cell]!;
    return plain && plain + STRAY_WEIGHT * far;
  };
}
