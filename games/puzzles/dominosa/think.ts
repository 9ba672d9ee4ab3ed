import { EMPTY, innerEdgesOf, LINE, parseEdgeMarks, printEdgeMarks } from '../kit/index.ts';
import { type Literal, modelled, type PuzzleSolver, tap } from '../kit/think.ts';
import { parseId } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const edges = innerEdgesOf(puzzle);
    const dominoes = edges.map(() => model.variable());
    const onCell = puzzle.clues.map((): Literal[] => []);
    // By the higher number, and then by the lower.
    const ofKind = Array.from({ length: puzzle.height }, (_, high) =>
      Array.from({ length: high + 1 }, (): Literal[] => []),
    );
    edges.forEach(({ cells }, at) => {
      for (const cell of cells) onCell[cell]!.push(dominoes[at]!);
      const numbers = cells.map((cell) => puzzle.clues[cell]!);
      ofKind[Math.max(...numbers)]![Math.min(...numbers)]!.push(dominoes[at]!);
    });
    for (const rivals of [...onCell, ...ofKind.flat()]) model.exactly(1, rivals);

    const isTrue = model.onlySolution(dominoes, (at) => edges[at]!.middle);
    const wanted = dominoes.map((domino) => (isTrue(domino) ? LINE : EMPTY));
    const entered = parseEdgeMarks(marks, puzzle, edges);
    // A new domino sweeps away those that it overlaps, and any note, so a wrong one needs no tap.
    const missing = edges.filter((_, at) => wanted[at] === LINE && entered[at] !== LINE);
    return {
      solution: printEdgeMarks(wanted, puzzle, edges),
      gestures: missing.map(({ middle }) => tap(middle)),
      anyOrder: true,
    };
  }),
  hinting: { names: { [LINE]: 'the middle of a domino' } },
} satisfies PuzzleSolver;
