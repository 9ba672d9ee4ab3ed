import { rounded } from '../../../contracts/messages/geometry.ts';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { unlessLate } from '../../../lib/work/time-limit.ts';
import { between, type Gesture, noSolution, type Point, range } from '../kit/index.ts';
import type { PuzzleSolver } from '../kit/think.ts';
import { Layout } from './layout.ts';
import { planarPlaces } from './planar.ts';
import { parseId, parsePlaces, printPlaces, type Untangle } from './rules.ts';

/** From the screen as it is. The cool ones mend a few drags that went wrong; the hot ones may rearrange everything. */
const ATTEMPTS = [
  { triesForEachPoint: 200, heat: 0.2 },
  { triesForEachPoint: 600, heat: 0.4 },
  { triesForEachPoint: 2000, heat: 1.5 },
];
const SPREADING = { triesForEachPoint: 1000, heat: 0.6 };
/** A busy desktop app drops some of the pointer's motion, and leaves the point where it last saw it. */
const ON_THE_WAY = [0.25, 0.5, 0.75, 0.9, 0.97, 0.99, 0.995, 0.998, 0.999];

function parsePlanar(id: string): [Untangle, Point[]] {
  const puzzle = parseId(id);
  const places = puzzle.links.length <= 3 * puzzle.count - 6 && planarPlaces(puzzle);
  if (places) return [puzzle, places];
  throw noSolution('some of its lines cross wherever the points are');
}

export default {
  check: ({ id }) => parsePlanar(id),

  solve({ id, marks }, checkTime) {
    const [puzzle, planar] = parsePlanar(id);
    const homes = parsePlaces(puzzle, marks);
    const { places } = bestLayout(puzzle, homes, planar, checkTime);
    const crossingsAtHome = (point: number) => new Layout(puzzle, homes, places.with(point, homes[point]!)).crossings;
    // The app ends the game as soon as nothing crosses, so the point that is most in the way goes last.
    const moved = range(puzzle.count)
      .filter((point) => places[point] !== homes[point])
      .sort((a, b) => crossingsAtHome(a) - crossingsAtHome(b));
    const gestures = moved.map((point) => drag(homes[point]!, places[point]!));
    return { solution: printPlaces(places), gestures, anyOrder: false };
  },
} satisfies PuzzleSolver;

function drag(...ends: [Point, Point]): Gesture {
  const [from, to] = ends.map(([x, y]): Point => [rounded(x, 3), rounded(y, 3)]) as [Point, Point];
  return { type: 'drag', path: [from, ...ON_THE_WAY.map((share) => between(from, to, share)), to] };
}

function bestLayout(puzzle: Untangle, homes: Point[], planar: Point[], checkTime: () => void): Layout {
  const untouched = new Layout(puzzle, homes);
  if (untouched.crossings === 0 && untouched.cost === 0) return untouched;
  const random = seededRandom(1);
  let best = new Layout(puzzle, homes, planar);
  best.anneal(SPREADING.triesForEachPoint * puzzle.count, SPREADING.heat, false, random);
  unlessLate(() => {
    for (const { triesForEachPoint, heat } of ATTEMPTS) {
      checkTime();
      const layout = new Layout(puzzle, homes);
      layout.anneal(triesForEachPoint * puzzle.count, heat, true, random);
      if (layout.crossings === 0 && layout.cost < best.cost) best = layout;
    }
  });
  return best;
}
