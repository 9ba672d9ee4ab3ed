// Penrose's tilings. A game ID names a window on one large half tile, which is split again and again.
import { distance, type Point } from '../../kit/index.ts';
import { meshOf } from '../../rules/parts/mesh.ts';

export const PENROSE_TILE = 100;
const PHI = (1 + Math.sqrt(5)) / 2;

/** Whole steps along four of the ten directions, so that corners which meet are exactly equal. */
type Steps = [number, number, number, number];

const sum = (one: Steps, other: Steps) => one.map((steps, at) => steps + other[at]!) as Steps;
/** By tenths of a turn, anticlockwise in a picture. */
function turned([a, b, c, d]: Steps, tenths: number): Steps {
  for (let left = (20 - tenths) % 10; left > 0; left--) {
    const last = d;
    d += c;
    c = b - last;
    b = a + last;
    a = -last;
  }
  return [a, b, c, d];
}
const shortened = ([a, b, c, d]: Steps): Steps => [b - d, c + d - b, a + b - c, c - a];
const lengthened = (way: Steps) => sum(way, shortened(way));
/** The steps grow huge, so the app's sines count to their last digit. */
const placeOf = ([a, b, c, d]: Steps): Point => [
  (a + d) * 0.5877852 + (b + c) * 0.9510565,
  (a - d) * 0.8090169 + (b - c) * 0.3090169,
];

/** Of the two halves of a tile, that with `hand` 1 stands for the whole. */
type Half = [isLarge: boolean, hand: number, tip: Steps, way: Steps];

export interface Splitting {
  /** The length of a side. */
  side: number;
  startsLarge: boolean;
  /** From the tip. */
  corners(half: Half): Steps[];
  /** Their ways are yet to be shortened. */
  parts(half: Half): Half[];
}

/** Each under the number that a game ID gives it: kites and darts, and rhombs. */
export const PENROSE: Record<number, Splitting> = {
  11: {
    side: 150,
    startsLarge: true,
    corners: ([isLarge, , , way]) =>
      isLarge ? [turned(way, -1), way, turned(way, 1)] : [turned(way, -2), turned(shortened(way), -1), way],
    parts([isLarge, hand, tip, way]) {
      const [side, inner] = [turned(way, -hand), turned(way, 3 * hand)];
      if (!isLarge)
        return [
          [true, -hand, tip, side],
          [false, hand, sum(tip, way), turned(way, -4 * hand)],
        ];
      return [
        [false, hand, tip, way],
        [true, hand, sum(tip, side), inner],
        [true, -hand, sum(tip, side), inner],
      ];
    },
  },
  12: {
    side: 125,
    startsLarge: false,
    corners: ([isLarge, , , way]) =>
      isLarge ? [turned(way, -1), lengthened(way), turned(way, 1)] : [turned(way, -1), sum(way, turned(way, -1)), way],
    parts([isLarge, hand, tip, way]) {
      const both: Half[] = [
        [true, -hand, sum(tip, way), turned(way, 5)],
        [false, hand, sum(tip, way), turned(way, -3 * hand)],
      ];
      return isLarge ? [...both, [true, hand, sum(tip, lengthened(way)), turned(way, -4 * hand)]] : both;
    },
  },
};

export interface Window {
  columns: number;
  rows: number;
  middle: Point;
  /** Of the whole tiling. */
  tenths: number;
}

/** The large tile covers a circle of this radius. */
const radiusOf = ({ side }: Splitting, { columns, rows }: Window) => side * 3.11 * Math.hypot(columns, rows);

/** How far from the origin the app lets the middle of a window be. */
export const reachOf = (kind: Splitting, window: Window): number =>
  Math.floor(radiusOf(kind, window) - Math.hypot(window.columns, window.rows));

/** The tiles within `radius` of the window's middle, and some more. */
export function tilesNear(kind: Splitting, window: Window, radius: number): Point[][] {
  let [size, splits] = [kind.side, 0];
  for (; size * 0.22426 < radiusOf(kind, window); splits++) size *= PHI;
  const whole = Math.floor(size);
  const tiles: Point[][] = [];
  function split(half: Half, left: number): void {
    const [, hand, tip] = half;
    if (distance(placeOf(tip), window.middle) > radius + 1.7 * kind.side * PHI ** left) return;
    if (left > 0)
      for (const [isLarge, own, from, way] of kind.parts(half)) split([isLarge, own, from, shortened(way)], left - 1);
    else if (hand > 0) tiles.push([tip, ...kind.corners(half).map((way) => sum(tip, way))].map(wholePlaceOf));
  }
  const tip = shortened(shortened([0, -whole, -whole, 0]));
  split([kind.startsLarge, 1, turned(tip, window.tenths), turned([0, whole, 0, 0], window.tenths)], splits);
  return tiles;
}

const wholePlaceOf = (steps: Steps) =>
  placeOf(steps).map((one) => Math.sign(one) * Math.round(Math.abs(one)) + 0) as Point;

export const halfOf = ({ columns, rows }: Pick<Window, 'columns' | 'rows'>): Point => [
  (PENROSE_TILE * columns) / 2,
  (PENROSE_TILE * rows) / 2,
];

/** The tiles that lie wholly in a window, less those that do not touch its largest group of inland corners. */
export function patchIn(window: Window, tiles: Point[][]): Point[][] {
  const half = halfOf(window);
  const isIn = (corner: Point) => corner.every((one, axis) => Math.abs(one - window.middle[axis]!) <= half[axis]!);
  const { cells, edges } = meshOf(tiles.filter((tile) => tile.every(isIn)));
  const coast = new Set(edges.flatMap((edge) => (edge.cells.length === 1 ? edge.ends.map(String) : [])));
  const inland = cells
    .flat()
    .map(String)
    .filter((corner) => !coast.has(corner));
  const groups = new Map(inland.map((corner) => [corner, new Set([corner])]));
  for (const { ends } of edges) {
    const [one, other] = ends.map((end) => groups.get(String(end)));
    if (one && other) for (const corner of other) groups.set(corner, one.add(corner));
  }
  const largest = [...groups.values()].reduce((best, group) => (group.size > best.size ? group : best), new Set());
  return cells.filter((cell) => cell.some((corner) => largest.has(String(corner))));
}
