import type { Gesture } from '../../../contracts/rig/gesture.ts';
import { cellsOf, centreOf, columnsOf, EMPTY, noSolution, parseMarks, pick, rowsOf, sumOf } from '../kit/index.ts';
import { FALSE, type Link, longPress, Model, noLoops, not, type PuzzleSolver, tap, TRUE } from '../kit/think.ts';
import { EDGE_MARKS, innerEdgesOf, latticeIndex, latticeOf, LINE, NO_LINE, printEdgeMarks } from '../rules/edges.ts';
import type { Edge } from '../rules/edges.ts';
import { SIDES } from '../rules/parts/arms.ts';
import { givenAcross, parseId, SHADED, type Tracks } from './rules.ts';

/** As `SIDES` lists them. */
const [EAST, NORTH, WEST, SOUTH] = [0, 1, 2, 3];

/** Whether the track crosses each of the edges. */
function trackOf(puzzle: Tracks, edges: Edge[], checkTime: () => void): boolean[] {
  const { width, height, pieces, counts, entryRow, exitColumn } = puzzle;
  // Clause learning takes very long to find out that totals differ.
  if (sumOf(counts.slice(0, width)) !== sumOf(counts.slice(width)))
    throw noSolution("its rows' and columns' counts have different totals");

  const model = new Model(checkTime);
  // The counts are of cells, so the search tries those before any rail.
  const isUsed = pieces.map((arms) => (arms ? TRUE : model.variable(true)));
  const sidesOf = pieces.map(() => [FALSE, FALSE, FALSE, FALSE]);
  sidesOf[entryRow * width]![WEST] = sidesOf[(height - 1) * width + exitColumn]![SOUTH] = TRUE;
  const links = edges.map((edge): Link => {
    const given = givenAcross(puzzle, edge);
    const literal = given === undefined ? model.variable() : given ? TRUE : FALSE;
    const ends = edge.cells as [number, number];
    const isLevel = ends[1] === ends[0] + 1;
    sidesOf[ends[0]]![isLevel ? EAST : SOUTH] = sidesOf[ends[1]]![isLevel ? WEST : NORTH] = literal;
    return { ends, literal };
  });
  sidesOf.forEach((sides, cell) => {
    const used = isUsed[cell]!;
    model.atMost(2, sides);
    // The smallest loop is the commonest, so it is ruled out ahead.
    model.implies(
      [sides[EAST]!, sides[SOUTH]!, sidesOf[cell + 1]?.[SOUTH] ?? FALSE, sidesOf[cell + width]?.[EAST] ?? FALSE],
      [],
    );
    for (let side = 0; side < 4; side++) {
      model.some([not(sides[side]!), used]);
      model.some([not(used), sides[(side + 1) % 4]!, sides[(side + 2) % 4]!, sides[(side + 3) % 4]!]);
      if (pieces[cell]) model.some([pieces[cell] & SIDES[side]!.bit ? sides[side]! : not(sides[side]!)]);
    }
  });
  [...columnsOf(puzzle), ...rowsOf(puzzle)].forEach((line, at) => model.exactly(counts[at]!, pick(isUsed, line)));
  noLoops(model, links);
  const rails = links.map(({ literal }) => literal);
  return rails.map(model.onlySolution(rails, (at) => edges[at]!.middle));
}

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const entered = parseMarks(marks, latticeOf(puzzle), [...EDGE_MARKS, SHADED]);
    const edges = innerEdgesOf(puzzle);
    const wanted = trackOf(puzzle, edges, checkTime);
    const onTrack = new Set(edges.flatMap(({ cells }, at) => (wanted[at] ? cells : [])));

    // The app lays no rail over a cross, nor a third into a cell, so what is wrong goes first.
    const [clearing, laying]: [Gesture[], Gesture[]] = [[], []];
    for (const cell of cellsOf(puzzle)) {
      const at = centreOf(puzzle, cell);
      const mark = entered[latticeIndex(puzzle, at)];
      if (mark === (onTrack.has(cell) ? NO_LINE : SHADED)) clearing.push(mark === SHADED ? tap(at) : longPress(at));
    }
    edges.forEach((edge, at) => {
      const mark = entered[latticeIndex(puzzle, edge.middle)];
      if (givenAcross(puzzle, edge) !== undefined || (mark === LINE) === wanted[at]) return;
      if (mark === NO_LINE) clearing.push(longPress(edge.middle));
      (wanted[at] ? laying : clearing).push(tap(edge.middle));
    });
    const lines = wanted.map((isLaid) => (isLaid ? LINE : EMPTY));
    return {
      solution: printEdgeMarks(lines, puzzle, edges),
      gestures: [...clearing, ...laying],
      anyOrder: clearing.length === 0,
    };
  },
  hinting: { names: { [LINE]: 'crossed by the track' }, judge: (mark) => (mark === SHADED ? 'open' : 'wrong') },
} satisfies PuzzleSolver;
