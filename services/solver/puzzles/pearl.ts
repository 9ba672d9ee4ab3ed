import type { Point } from '../../../contracts/geometry.ts';
import { type Edge, innerEdgesOf, LINE, NO_LINE, parseEdgeMarks } from '../../../contracts/puzzles/edges.ts';
import { centreOf, DIRECTIONS } from '../../../contracts/puzzles/grid.ts';
import { BLACK, parseId } from '../../../contracts/puzzles/pearl.ts';
import type { Gesture, GridSize } from '../../../contracts/scene.ts';
import { groupsOf, oneLoop } from './constraints/connection.ts';
import { FALSE, Model, not } from './constraints/model.ts';
import { longPress, printLines, tap } from './gestures.ts';
import type { PuzzleSolver } from './puzzle-solver.ts';

export const solvePearl: PuzzleSolver = ({ id, marks }, checkTime) => {
  const puzzle = parseId(id);
  const model = new Model(checkTime);
  const edges = innerEdgesOf(puzzle);
  const links = edges.map(() => model.variable());
  const linkAt = new Map(edges.map(({ middle }, at) => [middle.join(), links[at]!]));

  puzzle.clues.forEach((clue, cell) => {
    if (!clue) return;
    const [x, y] = centreOf(puzzle, cell);
    const linksAway = (by: number) =>
      DIRECTIONS.map(([dx, dy]) => linkAt.get([x + by * dx, y + by * dy].join()) ?? FALSE);
    const [near, far] = [linksAway(0.5), linksAway(1.5)];
    model.exactly(2, near);
    near.forEach((link, way) => {
      const back = (way + 2) % 4;
      model.implies([link], [clue === BLACK ? not(near[back]!) : near[back]!]);
      model.implies([link], clue === BLACK ? [far[way]!] : [not(far[way]!), not(far[back]!)]);
    });
  });
  oneLoop(model, new Map(edges.map((edge, at) => [edge, links[at]!])), ({ cells }) => cells);

  const wanted = links.map(model.onlySolution(links, (at) => edges[at]!.middle));
  const entered = parseEdgeMarks(marks, puzzle, edges);
  const gestures = [
    ...edges.filter((_, at) => !wanted[at] && entered[at] === LINE).map(({ middle }) => tap(middle)),
    ...edges.filter((_, at) => wanted[at] && entered[at] === NO_LINE).map(({ middle }) => longPress(middle)),
    // A drag that starts along a line erases it, so each missing stretch has a drag of its own.
    ...dragsOver(
      puzzle,
      edges.filter((_, at) => wanted[at] && entered[at] !== LINE),
    ),
  ];
  return { solution: printLines(puzzle, edges, wanted), gestures, anyOrder: false };
};

function dragsOver(size: GridSize, links: Edge[]): Gesture[] {
  const joined = new Map<number, number[]>();
  for (const { cells } of links) {
    cells.forEach((cell, end) => joined.set(cell, [...(joined.get(cell) ?? []), cells[1 - end]!]));
  }
  return groupsOf(joined.keys(), (cell) => joined.get(cell)!).map((stretch) => {
    const looseEnd = stretch.find((cell) => joined.get(cell)!.length === 1);
    const cells = [looseEnd ?? stretch[0]!];
    while (cells.length < stretch.length + (looseEnd === undefined ? 1 : 0)) {
      cells.push(joined.get(cells.at(-1)!)!.find((next) => next !== cells.at(-2))!);
    }
    const turns = cells.filter((cell, at) => cell - cells[at - 1]! !== cells[at + 1]! - cell);
    return { type: 'drag', path: turns.map((cell): Point => centreOf(size, cell)) };
  });
}
