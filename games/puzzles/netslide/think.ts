import { DOWN, jointsOf, LEFT, moved, noSolution, printTiles, range, RIGHT, SIDES, UP } from '../kit/index.ts';
import { allJoined, FALSE, type Literal, Model, not, type PuzzleSolver } from '../kit/think.ts';
import { nearestGoal } from '../think/search/homes.ts';
import { checkSortable, sortTiles, touchOf } from '../think/search/sort-tiles.ts';
import { movesOf, type Netslide, parseId, printId, sourceOf } from './rules.ts';

/** Without walls the tiles make many nets, and the nearest of these is slid to. */
const NETS_COMPARED = 30;

function* netsOf(puzzle: Netslide, checkTime: () => void): Generator<number[]> {
  const { tiles } = puzzle;
  const [right, up, left, down] = [RIGHT, UP, LEFT, DOWN].map((side) => tiles.filter((tile) => tile & side).length);
  // Clause learning takes very long to find out that totals differ.
  if (right !== left || up !== down || right! + up! !== tiles.length - 1)
    throw noSolution('its wires do not pair up into one net');
  const model = new Model(checkTime);
  const arms = tiles.map(() => new Map<number, Literal>());
  const links = jointsOf(puzzle).map(({ cell, next, sides, isOpen }) => {
    const literal = isOpen ? model.variable(Boolean(tiles[cell]! & sides[0] && tiles[next]! & sides[1])) : FALSE;
    arms[cell]!.set(sides[0], literal);
    arms[next]!.set(sides[1], literal);
    return { ends: [cell, next] as const, literal };
  });
  const shapes = [...new Set(tiles)];
  const holds = tiles.map((tile) => shapes.map((shape) => model.variable(shape === tile)));
  for (const own of holds) model.exactly(1, own);
  shapes.forEach((shape, at) => {
    model.exactly(
      tiles.filter((tile) => tile === shape).length,
      holds.map((own) => own[at]!),
    );
    holds.forEach((own, cell) => {
      const sides = SIDES.map(({ bit }) => (shape & bit ? arms[cell]!.get(bit)! : not(arms[cell]!.get(bit)!)));
      for (const side of sides) model.implies([own[at]!], [side]);
      model.implies(sides, [own[at]!]);
    });
  });
  model.some([holds[sourceOf(puzzle)]![shapes.indexOf(tiles[sourceOf(puzzle)]!)]!]);
  allJoined(model, range(tiles.length), links);
  const wires = links.map(({ literal }) => literal);
  for (;;) {
    const isTrue = model.solution();
    if (!isTrue) return;
    yield holds.map((own) => shapes[own.findIndex(isTrue)]!);
    model.implies(wires.filter(isTrue), []);
  }
}

function isNet(puzzle: Netslide, tiles: number[]): boolean {
  const wired = jointsOf(puzzle).filter(
    ({ cell, next, sides, isOpen }) => isOpen && tiles[cell]! & sides[0] && tiles[next]! & sides[1],
  );
  const lit = new Set([0]);
  for (const at of lit) for (const { cell, next } of wired) if (cell === at || next === at) lit.add(cell + next - at);
  return lit.size === tiles.length;
}

function goalOf(puzzle: Netslide, compared: number, checkTime: () => void): number[] {
  if (isNet(puzzle, puzzle.tiles)) return puzzle.tiles;
  checkSortable(puzzle);
  return nearestGoal({ ...puzzle, moves: movesOf(puzzle) }, netsOf(puzzle, checkTime), compared);
}

export default {
  check: ({ id }, checkTime) => goalOf(parseId(id), 1, checkTime),

  solve({ id }, checkTime) {
    const puzzle = parseId(id);
    checkSortable(puzzle);
    const rules = `netslide ${printId({ ...puzzle, tiles: puzzle.tiles.map(() => 0) })}`;
    const moves = sortTiles(
      rules,
      { ...puzzle, moves: movesOf(puzzle) },
      () => goalOf(puzzle, NETS_COMPARED, checkTime),
      checkTime,
    );
    // Another net may come about on the way.
    let [tiles, made] = [puzzle.tiles, 0];
    while (!isNet(puzzle, tiles)) tiles = moved(tiles, moves[made++]!);
    return { solution: printTiles(puzzle, tiles), gestures: moves.slice(0, made).map(touchOf), anyOrder: false };
  },
} satisfies PuzzleSolver;
