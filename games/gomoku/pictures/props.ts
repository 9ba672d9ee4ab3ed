// What lies on and beside a real board, other than the stones in play.
import {
  distance,
  type Point,
  type Quad,
  rectangle,
  rotate,
  sidesOf,
  signedArea,
} from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { plus } from '../../../lib/geometry/vectors.ts';
import type { Brush } from '../../../lib/specimens/brush.ts';
import { css, shaded } from '../../../lib/specimens/colours.ts';
import { type Dice, grey, type Rgb } from '../../../lib/specimens/dice.ts';
import { asRect, type Layout } from './layout.ts';
import { disc, outline, trace } from './paint.ts';
import { aimAt, paintStones, type Project, type Stone, type StoneSet } from './stones.ts';

export interface Round {
  at: Point;
  radius: number;
}

/** Coins, caps and counters of other games: none is black or white. */
const TRINKETS: Rgb[] = [
  [0.66, 0.36, 0.2],
  [0.75, 0.6, 0.2],
  [0.8, 0.12, 0.1],
  [0.15, 0.3, 0.8],
  [0.1, 0.6, 0.25],
  [0.95, 0.8, 0.1],
  [0.85, 0.35, 0.65],
];
const BOWLS: Rgb[] = [[0.5, 0.28, 0.13], [0.28, 0.14, 0.08], [0.78, 0.58, 0.32], grey(0.08), grey(0.88)];

/** A place that far outside the board, along one of its sides. */
function beside({ board, cells }: Layout, side: number, gap: number, dice: Dice): Point {
  const along = dice.between(0, cells);
  const places: Point[] = [
    [along, board.top - gap],
    [board.right + gap, along],
    [along, board.bottom + gap],
    [board.left - gap, along],
  ];
  return places[side]!;
}

export function anyBowls(layout: Layout, mayLean: boolean, dice: Dice): Round[] {
  const { cells, inSquares } = layout;
  const radius = dice.between(1.8, 3.2);
  const bowls = range(dice.pick([0, 0, 1, 2, 3])).map(() => ({
    at: beside(layout, dice.whole(0, 3), radius + dice.between(0.3, 1.5), dice),
    radius,
  }));
  if (!mayLean || !dice.chance(0.12)) return bowls;
  const corner = dice.whole(0, 3);
  const inset = inSquares ? 0.5 : 0;
  const outwards = rotate([radius - dice.between(-0.5, 1), 0], (Math.PI / 2) * (corner - 1.5) + dice.around(0.25));
  return [
    ...bowls,
    { at: plus(rectangle(cells - 2 * inset, cells - 2 * inset, inset, inset)[corner]!, outwards), radius },
  ];
}

export const covers = ({ at, radius }: Round, point: Point): boolean => distance(at, point) < radius + 0.1;

/** Prisoners and supplies, scattered or in a row. */
export function looseStones(layout: Layout, dice: Dice): Stone[] {
  const [side, spread] = [dice.whole(0, 3), dice.pick([0.2, 2, 3])];
  const { left, top, right, bottom } = layout.board;
  const margin = [-top, right - layout.cells, bottom - layout.cells, -left][side]!;
  const nearest = Math.max(0.4, 1.45 - margin);
  return range(dice.chance(0.3) ? dice.whole(1, 24) : 0).map(() => ({
    at: beside(layout, side, nearest + dice.between(0, spread), dice),
    isBlack: dice.chance(0.5),
  }));
}

/** Its rim is level with the board, so that it covers the same points from every side. */
export function paintBowl(brush: Brush, project: Project, { at, radius }: Round, set: StoneSet, dice: Dice): void {
  const colour = dice.chance(0.8) ? dice.tinted(dice.pick(BOWLS), 0.1) : dice.anyColour();
  const [mouth, isBlack] = [dice.between(0.72, 0.95), dice.chance(0.5)];
  brush.save();
  aimAt(brush, project, at, 0, radius);
  disc(brush, [-0.15 * set.lamp[0], -0.15 * set.lamp[1]], 1.03, css(grey(0), 0.25));
  const body = brush.createRadialGradient(...set.lamp, 0, 0, 0, 1);
  body.addColorStop(0.5, css(shaded(colour, 1.25)));
  body.addColorStop(1, css(shaded(colour, 0.75)));
  disc(brush, [0, 0], 1, body);
  disc(brush, [0, 0], mouth, css(shaded(colour, dice.between(0.3, 0.9))));
  brush.restore();
  const stones = range(dice.chance(0.7) ? Math.round(6 * radius ** 2) : dice.whole(0, 5)).map(() => ({
    at: plus(at, rotate([(mouth * radius - 0.5) * Math.sqrt(dice.next()), 0], dice.around(Math.PI))),
    isBlack,
  }));
  paintStones(brush, project, stones, { ...set, shadow: undefined, shading: 0.4 }, dice);
}

export function paintTrinket(brush: Brush, project: Project, at: Point, dice: Dice): void {
  const colour = dice.tinted(dice.pick(TRINKETS), 0.12);
  brush.save();
  aimAt(brush, project, at, 0.05, dice.between(0.38, 0.6));
  brush.rotate(dice.around(Math.PI));
  if (dice.chance(0.7)) disc(brush, [0, 0], 1);
  else trace(brush, rectangle(1.9, 1.5, -0.95, -0.75));
  brush.fillStyle = css(colour);
  brush.fill();
  outline(brush, 0.12, css(shaded(colour, 0.55)));
  for (let dents = dice.whole(0, 5); dents > 0; dents--)
    disc(
      brush,
      [dice.around(0.4), dice.around(0.4)],
      dice.between(0.1, 0.35),
      css(shaded(colour, dice.between(0.6, 1.4))),
    );
  brush.restore();
}

/** The faces of a thick board that the camera can see. */
export function paintSides(brush: Brush, project: Project, { board }: Layout, ground: Rgb, dice: Dice): void {
  const [left, top, width, height] = asRect(board);
  const thickness = dice.scale(0.2, 4);
  for (const [from, to] of sidesOf(rectangle(width, height, left, top))) {
    const face: Quad = [project(to, 0), project(from, 0), project(from, -thickness), project(to, -thickness)];
    if (signedArea(face) <= 0) continue;
    trace(brush, face);
    brush.fillStyle = css(shaded(ground, dice.between(0.4, 0.95)));
    brush.fill();
  }
}
