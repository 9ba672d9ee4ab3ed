import { centreOf, DIRECTIONS, innerEdgesOf } from '../kit/index.ts';
import { drawLines, FALSE, modelled, not, oneLoop, type PuzzleSolver } from '../kit/think.ts';
import { BLACK, parseId } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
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
  }),
} satisfies PuzzleSolver;
