import { innerEdgesOf } from '../../../contracts/puzzles/edges.ts';
import { centreOf, DIRECTIONS } from '../../../contracts/puzzles/grid.ts';
import { BLACK, parseId } from '../../../contracts/puzzles/pearl.ts';
import { oneLoop } from './constraints/connection.ts';
import { FALSE, Model, not } from './constraints/model.ts';
import { drawLines } from './gestures.ts';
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
  return drawLines(puzzle, edges, wanted, marks, 'toggle');
};
