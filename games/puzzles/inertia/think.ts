import { cellsOf, COMPASS, Failure, mean, noSolution } from '../kit/index.ts';
import { fewMoves, type PuzzleSolver, remembering, type Space, tapInTurn } from '../kit/think.ts';
import { BLANK, GEM, type Inertia, MINE, parseId, rollFrom } from './rules.ts';

/** Positions times gems. */
const EFFORT = 6e7;
/** An average gem is worth so many rolls. */
const GEM_WORTH = 5;

/** For each cell where the ball can come to rest, its harmless rolls; and for each gem, how many rolls away it is from there. */
function survey(puzzle: Inertia) {
  if (puzzle.cells[puzzle.ball] === MINE) throw new Failure('no-solution', 'The ball has hit a mine; undo that move.');
  const rolls = new Map<number, number[][]>([[puzzle.ball, []]]);
  const sources = cellsOf(puzzle).map((): number[] => []);
  const passers = cellsOf(puzzle).map((): number[] => []);
  for (const [from, own] of rolls) {
    for (const roll of COMPASS.map((way) => rollFrom(puzzle, from, way))) {
      const end = roll.at(-1);
      if (end === undefined || puzzle.cells[end] === MINE) continue;
      own.push(roll);
      sources[end]!.push(from);
      for (const cell of roll) passers[cell]!.push(from);
      if (!rolls.has(end)) rolls.set(end, []);
    }
  }
  const gems = cellsOf(puzzle).filter((cell) => puzzle.cells[cell] === GEM);
  const away = gems.map((gem) => {
    const counts = new Map(passers[gem]!.map((from) => [from, 1]));
    for (const [cell, count] of counts)
      for (const from of sources[cell]!) if (!counts.has(from)) counts.set(from, count + 1);
    if (counts.size === 0) throw noSolution('the ball cannot get to every gem');
    return counts;
  });
  return { rolls, gems, away };
}

/** A position is a byte for each gem that is left, and two for the ball's cell. A move is the cell that it rolls to. */
function spaceOf(puzzle: Inertia): Space {
  const { rolls, gems, away } = survey(puzzle);
  const last = gems.length;
  const gemsOn = (roll: number[]) => roll.map((cell) => gems.indexOf(cell)).filter((gem) => gem !== -1);
  const places = cellsOf(puzzle).map((cell) => {
    const own = rolls.get(cell);
    return (
      own && {
        ends: own.map((roll) => roll.at(-1)!),
        taken: own.map(gemsOn),
        away: Float32Array.from(away, (counts) => counts.get(cell) ?? Infinity),
      }
    );
  });
  // A gem that is far from most places is worth fetching while the ball is near it.
  const remoteness = away.map((counts) => mean([...counts.values()]) ** 2);
  const worths = remoteness.map((one) => (GEM_WORTH * one) / mean(remoteness));
  const placeOf = (position: Uint8Array) => places[256 * position[last]! + position[last + 1]!]!;
  return {
    start: Uint8Array.from([...gems.map(() => 1), puzzle.ball >> 8, puzzle.ball]),
    moves: (position) => placeOf(position).ends,
    play(position, end) {
      const { ends, taken } = placeOf(position);
      for (const gem of taken[ends.indexOf(end)]!) position[gem] = 0;
      position[last] = end >> 8;
      position[last + 1] = end;
    },
    distance(position) {
      const { away: counts } = placeOf(position);
      let [worth, nearest] = [0, Infinity];
      for (let gem = 0; gem < last; gem++) {
        if (!position[gem]) continue;
        if (counts[gem] === Infinity) return Infinity;
        worth += worths[gem]!;
        nearest = Math.min(nearest, counts[gem]!);
      }
      return worth && worth + nearest;
    },
  };
}

const recall = remembering<Uint16Array>();

export default {
  check: ({ id, marks }) => survey(parseId(id, marks)),

  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id, marks);
    const fixtures = `${puzzle.width} ${puzzle.cells.join('').replaceAll(GEM, BLANK)}`;
    const ends = recall(fixtures, replayOf(puzzle), () => search(puzzle, checkTime));
    // The ball rolls towards a tap, and ignores a second one on the cell that it has come to.
    return tapInTurn(puzzle, ends);
  },
} satisfies PuzzleSolver;

/** A position is the ball's cell, and then 1 for each cell with a gem. */
const replayOf = (puzzle: Inertia) => ({
  start: Uint16Array.from([puzzle.ball, ...puzzle.cells.map((thing) => Number(thing === GEM))]),
  play(position: Uint16Array, end: number) {
    const roll = COMPASS.map((way) => rollFrom(puzzle, position[0]!, way)).find((one) => one.at(-1) === end)!;
    for (const cell of roll) position[cell + 1] = 0;
    position[0] = end;
  },
});

function search(puzzle: Inertia, checkTime: () => void): number[] {
  const space = spaceOf(puzzle);
  return fewMoves(
    space,
    { effort: EFFORT / Math.max(space.start.length, 100), longest: 2 * puzzle.cells.length },
    checkTime,
  );
}
