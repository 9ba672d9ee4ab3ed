import { mapQuad, type Point, type Quad, rectangle, rotate } from '../../../../../contracts/messages/geometry.ts';
import { mean, range } from '../../../../../lib/geometry/statistics.ts';
import { type Layout, paintBoard } from './board.ts';
import { Camera } from './camera.ts';
import { Canvas } from './canvas.ts';
import { type Dice, noise, seededDice } from './dice.ts';
import { paintLight, photograph } from './exposure.ts';
import { paintIntruder, paintNeighbour, paintStrayShadow } from './intruders.ts';
import { paintStones, type PlacedStone, stoneStyle } from './stones.ts';

export interface Order extends Partial<Layout> {
  width?: number;
  height?: number;
  /** As in a scene. By default, anything from an empty board to a crowded one. */
  rows?: string[];
  hasIntruder?: boolean;
  /** Only this square of points need be in view. */
  closeUp?: { left: number; top: number; points: number };
}

export interface GeneratedPicture extends Layout {
  jpeg: Buffer;
  rows: string[];
  corners: Quad;
  camera: Camera;
  /** The share of a point that an intruder hides. */
  hiddenAt: (point: Point) => number;
}

/** A photo of a board, with the truth about it. The seed decides whatever the order leaves open. */
export async function generatePicture(seed: number, order: Order = {}): Promise<GeneratedPicture> {
  const dice = seededDice(seed);
  const { width = 1280, height = 720, inSquares = false, hasIntruder = false } = order;
  const size = order.rows?.length ?? order.size ?? dice.pick([9, 11, 13, 15, 15, 19, 19]);
  const rows = order.rows ?? randomRows(size, dice);
  const { left, top, points } = order.closeUp ?? { left: 0, top: 0, points: size };
  const reach = (points - 1) / 2;
  const middle: Point = [left + reach, top + reach];
  const somewhere = (): Point => [middle[0] + dice.around(reach), middle[1] + dice.around(reach)];

  const camera = new Camera(middle, size, dice);
  const border = order.closeUp ? 0.9 : 1.1;
  const inView = rectangle(2 * (reach + border), 2 * (reach + border), left - border, top - border);
  camera.frame(inView, width, height, order.closeUp ? 1 : dice.between(0.7, 1), dice);
  const canvas = new Canvas(camera, width, height, { middle, reach: order.closeUp ? reach + 1.7 : 1000 });
  paintBoard(canvas, { size, inSquares }, dice);
  const style = stoneStyle(inSquares, dice);
  paintStones(canvas, [...stonesOf(rows, dice), ...looseStones(size, inSquares, dice)], style, dice);
  if (dice.chance(0.25)) paintStrayShadow(canvas, somewhere(), dice);
  if (order.closeUp && dice.chance(0.3)) paintNeighbour(canvas, size, dice);
  if (hasIntruder) paintIntruder(canvas, somewhere(), dice);
  paintLight(canvas, middle, reach, dice);

  const foreignAt = (place: Point) => {
    const [x, y] = camera.project(place, style.halfHeight);
    return canvas.foreign[Math.floor(y) * width + Math.floor(x)] ?? 0;
  };
  return {
    jpeg: await photograph(canvas, dice),
    size,
    inSquares,
    rows,
    corners: mapQuad(rectangle(size - 1, size - 1), (corner) => camera.project(corner)),
    camera,
    hiddenAt: ([u, v]) =>
      mean(range(9).map((i) => foreignAt([u + ((i % 3) - 1) * 0.3, v + (Math.floor(i / 3) - 1) * 0.3]))),
  };
}

/** Stones come in clumps, and so do their colours. */
function randomRows(size: number, dice: Dice): string[] {
  const density = dice.chance(0.3) ? dice.between(-0.1, 0.15) : dice.between(0.1, 0.7);
  const [clumping, siding, shift] = [dice.between(0, 1.6), dice.between(0, 1), dice.around(60)];
  const contentAt = (column: number, row: number) => {
    if (!dice.chance(density * (1 + clumping * noise(column / 3 + shift, row / 3)))) return '.';
    return dice.chance(0.5 + siding * noise(column / 2, row / 2 + shift)) ? 'X' : 'O';
  };
  return range(size).map((row) =>
    range(size)
      .map((column) => contentAt(column, row))
      .join(''),
  );
}

function stonesOf(rows: string[], dice: Dice): PlacedStone[] {
  const care = dice.between(0.03, 0.25);
  return rows.flatMap((marks, row) =>
    [...marks].flatMap((mark, column) => {
      const slip = dice.chance(0.12) ? dice.between(0.15, 0.36) : dice.between(0, care);
      const [du, dv] = rotate([slip, 0], dice.around(Math.PI));
      return mark === '.' ? [] : { place: [column + du, row + dv], isBlack: mark === 'X' };
    }),
  );
}

/** Sometimes a supply lies behind the board. */
function looseStones(size: number, inSquares: boolean, dice: Dice): PlacedStone[] {
  const nearest = dice.between(1.4, 2.5) + (inSquares ? 0.5 : 0);
  return range(dice.chance(0.3) ? 2 * size : 0).map(() => ({
    place: [dice.between(0, size - 1), -nearest - dice.between(0, 2.5)],
    isBlack: dice.chance(0.5),
  }));
}
