import { clamp, fitHomography, mapQuad, type Point, rectangle, rotate } from '../../../contracts/messages/geometry.ts';
import { minus, plus } from '../../../lib/geometry/vectors.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import type { Project, Stone, StoneSet } from './stones.ts';

/** In cells, along a line, with half of its lean. A stone that seems further off could as well be on the next point. */
const FURTHEST_SEEN = 0.37;

const anyStep = (length: number, dice: Dice) => rotate([length, 0], dice.around(Math.PI));

export const jiggled = (stones: Stone[], slip: number, dice: Dice): Stone[] =>
  stones.map((stone) => ({ ...stone, at: plus(stone.at, anyStep(dice.between(0, slip), dice)) }));

/** Most lie near their points. From a low angle, a stone's height makes it seem further back. */
export function laidByHand(stones: Stone[], { halfHeight }: StoneSet, project: Project, dice: Dice): Stone[] {
  const square = rectangle(10, 10);
  const toBoard = fitHomography(
    mapQuad(square, (corner) => project(corner, 0)),
    square,
  );
  const [slip, careless] = [dice.between(0.03, 0.22), dice.pick([0, 0.02, 0.05, 0.1])];
  return stones.map((stone) => {
    const lean = minus(toBoard(project(stone.at, halfHeight)), toBoard(project(stone.at, 0)));
    const step = anyStep(dice.chance(careless) ? dice.between(0.2, 0.38) : dice.between(0, slip), dice);
    const kept = step.map((off, axis) =>
      clamp(off, Math.min(0, -FURTHEST_SEEN - lean[axis]! / 2), Math.max(0, FURTHEST_SEEN - lean[axis]! / 2)),
    );
    return { ...stone, at: plus(stone.at, kept as Point) };
  });
}
