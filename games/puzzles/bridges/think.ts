import { between, cellName, cellsOf, centreOf, EMPTY, Failure, noSolution, parseMarks, range } from '../kit/index.ts';
import type { Gesture } from '../kit/index.ts';
import { allJoined, drag, type Literal, Model, noLoops, type PuzzleSolver, tap } from '../kit/think.ts';
import { latticeIndex, latticeOf, NO_LINE } from '../rules/edges.ts';
import { edgesAlong, LOCKED, markOn, parseId, printMarks, SPAN_MARKS, spansOf } from './rules.ts';
import type { Bridges, Span } from './rules.ts';

/** The app goes by where the pointer moved and not by where it is released, and when busy it drops some motions. */
const DRAG_SHARES = [0, 0.625, 0.75, 0.875, 1];

function bridgeCounts(puzzle: Bridges, spans: Span[], checkTime: () => void): number[] {
  const { islands, most } = puzzle;
  // Each bridge has two ends. Clause learning takes very long to find that out.
  if (islands.reduce((sum: number, count) => sum + (count ?? 0), 0) % 2 === 1)
    throw noSolution('its numbers add up to an odd total');
  const model = new Model(checkTime);
  const atIsland = islands.map((): Literal[] => []);
  const overWater = islands.map((): Literal[] => []);
  // For each span, whether it has a first bridge, a second, and so on.
  const built = spans.map(({ ends, water }) => {
    const bridges = range(most).map(() => model.variable());
    bridges.slice(1).forEach((bridge, before) => model.implies([bridge], [bridges[before]!]));
    for (const island of ends) atIsland[island]!.push(...bridges);
    for (const cell of water) overWater[cell]!.push(bridges[0]!);
    return bridges;
  });
  islands.forEach((count, cell) => {
    if (count) model.exactly(count, atIsland[cell]!);
    else if (overWater[cell]!.length > 1) model.atMost(1, overWater[cell]!);
  });
  const links = spans.map(({ ends }, at) => ({ ends, literal: built[at]![0]! }));
  allJoined(
    model,
    cellsOf(puzzle).filter((cell) => islands[cell]),
    links,
  );
  if (!puzzle.allowsLoops) noLoops(model, links);
  const isTrue = model.onlySolution(built.flat(), (at) => edgesAlong(puzzle, spans[Math.floor(at / most)]!)[0]!);
  return built.map((bridges) => bridges.filter(isTrue).length);
}

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const lattice = parseMarks(marks, latticeOf(puzzle), [
      ...SPAN_MARKS.toSpliced(puzzle.most + 1, 4 - puzzle.most),
      LOCKED,
    ]);
    const isLocked = (island: number) => lattice[latticeIndex(puzzle, centreOf(puzzle, island))] === LOCKED;
    const spans = spansOf(puzzle);
    const wanted = bridgeCounts(puzzle, spans, checkTime);

    // A drag towards the other island adds a bridge, or takes all away when there is no room for more.
    const locked = new Set<number>();
    const [clearing, building]: [Gesture[], Gesture[]] = [[], []];
    spans.forEach((span, at) => {
      const mark = markOn(puzzle, span, marks);
      const drags = (wanted[at]! - (Number(mark) || 0) + puzzle.most + 1) % (puzzle.most + 1);
      if (drags === 0) return;
      const [from, to] = [centreOf(puzzle, span.ends[0]), centreOf(puzzle, span.water[0]!)];
      const path = DRAG_SHARES.map((share) => between(from, to, share));
      if (mark === NO_LINE) {
        const where = cellName(to);
        throw new Failure(
          'unsupported',
          `A bridge belongs where the crosses are at ${where}. Remove them by hand first.`,
        );
      }
      for (const island of span.ends) if (isLocked(island)) locked.add(island);
      (wanted[at] === 0 ? clearing : building).push(...range(drags).map(() => drag(path)));
    });
    const first = [...[...locked].map((island) => tap(centreOf(puzzle, island))), ...clearing];
    const solution = printMarks(
      puzzle,
      spans,
      wanted.map((count) => (count ? String(count) : EMPTY)),
    );
    return { solution, gestures: [...first, ...building], anyOrder: first.length === 0 };
  },
  hinting: {
    names: { 1: 'under one bridge', 2: 'under two bridges', 3: 'under three bridges', 4: 'under four bridges' },
    judge: (mark, wanted) => (mark === LOCKED || Number(mark) < Number(wanted) ? 'open' : 'wrong'),
  },
} satisfies PuzzleSolver;
