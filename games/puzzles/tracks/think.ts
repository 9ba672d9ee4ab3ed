import { cellsOf, centreOf, columnsOf, EMPTY, noSolution, parseMarks, pick, rowsOf, SIDES } from '../kit/index.ts';
import type { Gesture } from '../kit/index.ts';
import { FALSE, longPress, Model, noLoops, not, type PuzzleSolver, tap, TRUE } from '../kit/think.ts';
import { EDGE_MARKS, innerEdgesOf, latticeIndex, latticeOf, LINE, NO_LINE, printEdgeMarks } from '../rules/edges.ts';
import type { Edge } from '../rules/edges.ts';
import { givenAcross, parseId, SHADED, type Tracks } from './rules.ts';

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number);

/** Whether the track crosses each of the edges. */
function trackOf(puzzle: Tracks, edges: Edge[], checkTime: () => void): boolean[] {
  const { width, height, pieces, counts, entryRow, exitColumn } = puzzle;
  // Clause learning takes very long to find out that totals differ.
  if (sum(counts.slice(0, width)) !== sum(counts.slice(width)))
    throw noSolution("its rows' and columns' counts have different totals");

  const model = new Model(checkTime);
  const rails = edges
    .map((edge) => givenAcross(puzzle, edge))
    .map((given) => (given === undefined ? model.variable() : given ? TRUE : FALSE));
  const railAt = new Map([
    ...edges.map(({ middle }, at) => [latticeIndex(puzzle, middle), rails[at]!] as const),
    [latticeIndex(puzzle, [0, entryRow + 0.5]), TRUE],
    [latticeIndex(puzzle, [exitColumn + 0.5, height]), TRUE],
  ]);
  const isUsed = pieces.map((arms, cell) => {
    const [x, y] = centreOf(puzzle, cell);
    const sides = SIDES.map(
      ({ step }) => railAt.get(latticeIndex(puzzle, [x + step[0] / 2, y + step[1] / 2])) ?? FALSE,
    );
    const used = model.variable();
    model.atMost(2, sides);
    sides.forEach((rail, side) => {
      model.implies([rail], [used]);
      model.implies([used], sides.toSpliced(side, 1));
      if (arms) model.some([arms & SIDES[side]!.bit ? rail : not(rail)]);
    });
    return used;
  });
  [...columnsOf(puzzle), ...rowsOf(puzzle)].forEach((line, at) => model.exactly(counts[at]!, pick(isUsed, line)));
  noLoops(
    model,
    edges.map(({ cells }, at) => ({ ends: [cells[0]!, cells[1]!], literal: rails[at]! })),
  );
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
