import { cellAt, cellsOf, centreOf, type GridSize, innerEdgesOf, neighboursOf } from '../kit/index.ts';
import { connected, drawLines, FALSE, type Literal, Model, modelled, type PuzzleSolver, TRUE } from '../kit/think.ts';
import { type Dot, parseId } from './rules.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const cores = new Set(puzzle.dots.flatMap((dot) => cellsUnder(puzzle, dot)));

    // Each galaxy maps the cells that it can reach to whether it has them. A cell shares that with its mirror image.
    const galaxies = puzzle.dots.map((dot) => {
      model.checkTime();
      const has = new Map(cellsUnder(puzzle, dot).map((cell) => [cell, TRUE]));
      for (const cell of has.keys()) {
        for (const next of neighboursOf(puzzle, cell)) {
          const [x, y] = centreOf(puzzle, next);
          const mirror = cellAt(puzzle, [2 * dot.x - x, 2 * dot.y - y]);
          if (mirror === undefined || has.has(next) || cores.has(next) || cores.has(mirror)) continue;
          const literal = model.variable();
          has.set(next, literal).set(mirror, literal);
        }
      }
      return has;
    });

    const claims = cellsOf(puzzle).map((): Literal[] => []);
    for (const has of galaxies) {
      connected(model, puzzle, has);
      for (const [cell, literal] of has) {
        claims[cell]!.push(literal);
        const beside = neighboursOf(puzzle, cell).flatMap((next) => has.get(next) ?? []);
        if (literal !== TRUE) model.implies([literal], beside);
      }
    }
    for (const claim of claims) model.exactly(1, claim);

    const edges = innerEdgesOf(puzzle);
    model.markedAs(() => [edges.map(({ cells }) => borderOf(model, galaxies, cells)), (at) => edges[at]!.middle]);
    const cellOfClaim = claims.flatMap((claim, cell) => claim.map(() => cell));
    const isTrue = model.onlySolution(claims.flat(), (at) => centreOf(puzzle, cellOfClaim[at]!));
    const owners: number[] = [];
    galaxies.forEach((has, dot) => has.forEach((literal, cell) => isTrue(literal) && (owners[cell] = dot)));
    const borders = edges.map(({ cells: [one, other] }) => owners[one!] !== owners[other!]);
    return drawLines(puzzle, edges, borders, marks);
  }),
} satisfies PuzzleSolver;

/** A variable that is true when two cells are in different galaxies. */
function borderOf(model: Model, galaxies: Map<number, Literal>[], cells: number[]): Literal {
  const border = model.variable();
  for (const has of galaxies) {
    const [one, other] = cells.map((cell) => has.get(cell) ?? FALSE) as [Literal, Literal];
    model.implies([one, other, border], []);
    model.implies([one], [other, border]);
    model.implies([other], [one, border]);
  }
  return border;
}

const NUDGES = [-0.25, 0.25];

const cellsUnder = (size: GridSize, { x, y }: Dot) =>
  NUDGES.flatMap((dy) => NUDGES.map((dx) => cellAt(size, [x + dx, y + dy])!));
