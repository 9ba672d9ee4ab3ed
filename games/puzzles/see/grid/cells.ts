import {
  distance,
  mapQuad,
  type Mapping,
  type Point,
  type Quad,
  rectangle,
} from '../../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { median, range } from '../../../../lib/geometry/statistics.ts';
import type { Channel, Photo } from '../pixels/photo.ts';
import { invert, type Plane, zeros } from '../pixels/plane.ts';
import { sampleAt, sampleQuad } from '../pixels/sampling.ts';

const SAMPLES_PER_CELL = 32;
/** Sampling larger cells would skip pixels, and a screen's own pixel pattern would alias. */
const MAX_PITCH_PX = 80;
const KEPT_RIM = 3;

/** A box in grid units. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Colour = [red: number, green: number, blue: number];

/**
 * At night, lines and digits are light on dark. The grey channel is then inverted, so that ink is always dark. Among
 * yellow cells, lines are light only in the blue channel, which then stands in for grey.
 */
export type Theme = 'day' | 'night' | 'night-in-blue';

export const boxAround = (middle: Point, halfWidth: number, halfHeight = halfWidth): Box => ({
  left: middle[0] - halfWidth,
  top: middle[1] - halfHeight,
  right: middle[0] + halfWidth,
  bottom: middle[1] + halfHeight,
});

/** A grid and its surroundings seen square on, addressed in grid units. */
export class Cells implements GridSize {
  readonly width: number;
  readonly height: number;
  readonly corners: Quad;
  /** The size of a cell in the picture itself, which bounds the detail that can be seen. */
  readonly pitchPx: number;
  /** The picture ends at the grid's border on every side, so nothing can be learnt from its surroundings. */
  readonly isCroppedTight: boolean;
  private readonly shrink: number;
  /** The x and y of each, by rows, with a rim of `KEPT_RIM` cells; NaN until it is needed. */
  private readonly vertices: Float64Array;
  /** The x and y of each corner of the box that is being sampled. */
  private readonly quad = new Float64Array(8);

  constructor(
    readonly photo: Photo,
    { width, height }: GridSize,
    private readonly mapping: Mapping,
    readonly theme: Theme = 'day',
  ) {
    [this.width, this.height] = [width, height];
    const corners = (this.corners = mapQuad(rectangle(width, height), mapping));
    this.pitchPx = Math.min(distance(corners[0], corners[1]) / width, distance(corners[0], corners[3]) / height);
    const frame = rectangle(photo.width, photo.height);
    this.isCroppedTight = corners.every((corner) => frame.some((end) => distance(corner, end) < 0.45 * this.pitchPx));
    this.vertices = new Float64Array(2 * (width + 2 * KEPT_RIM + 1) * (height + 2 * KEPT_RIM + 1)).fill(NaN);
    this.shrink = Math.ceil(this.pitchPx / MAX_PITCH_PX) || 1;
  }

  get isNight(): boolean {
    return this.theme !== 'day';
  }

  get count(): number {
    return this.width * this.height;
  }

  toPicture(point: Point): Point {
    this.locate(point[0], point[1], 0);
    return [this.quad[0]!, this.quad[1]!];
  }

  /** Into a corner of `quad`. It goes between the vertices, which are kept: the mapping is a chain of corrections, and slow. */
  private locate(x: number, y: number, corner: number): void {
    const { vertices, quad } = this;
    const column = Math.floor(x) + KEPT_RIM;
    const row = Math.floor(y) + KEPT_RIM;
    const columns = this.width + 2 * KEPT_RIM + 1;
    if (!(column >= 0 && row >= 0 && column < columns - 1 && row < this.height + 2 * KEPT_RIM)) {
      quad.set(this.mapping([x, y]), 2 * corner);
      return;
    }
    const above = 2 * (row * columns + column);
    const below = above + 2 * columns;
    if (Number.isNaN(vertices[above]! + vertices[above + 2]! + vertices[below]! + vertices[below + 2]!))
      this.keepVertices(column, row);
    const across = x + KEPT_RIM - column;
    const down = y + KEPT_RIM - row;
    for (let axis = 0; axis < 2; axis++) {
      const upper = vertices[above + axis]! * (1 - across) + vertices[above + axis + 2]! * across;
      const lower = vertices[below + axis]! * (1 - across) + vertices[below + axis + 2]! * across;
      quad[2 * corner + axis] = upper + (lower - upper) * down;
    }
  }

  private keepVertices(left: number, top: number): void {
    for (let row = top; row <= top + 1; row++) {
      for (let column = left; column <= left + 1; column++) {
        const at = 2 * (row * (this.width + 2 * KEPT_RIM + 1) + column);
        if (Number.isNaN(this.vertices[at])) this.vertices.set(this.mapping([column - KEPT_RIM, row - KEPT_RIM]), at);
      }
    }
  }

  /** The same picture under other coordinates: `toThis` takes them to the present ones. */
  remapped(size: GridSize, toThis: Mapping): Cells {
    return new Cells(this.photo, size, (point) => this.toPicture(toThis(point)), this.theme);
  }

  inTheme(theme: Theme): Cells {
    return theme === this.theme ? this : new Cells(this.photo, this, this.mapping, theme);
  }

  /** With the top right corner as the top left. */
  turned(): Cells {
    return this.remapped({ width: this.height, height: this.width }, ([x, y]) => [this.width - y, x]);
  }

  isInPicture(point: Point): boolean {
    const [x, y] = this.toPicture(point);
    return x >= 0 && y >= 0 && x <= this.photo.width && y <= this.photo.height;
  }

  /** A box within a cell, which is counted in reading order. */
  boxIn(index: number, left: number, top: number, right: number, bottom: number): Box {
    const [x, y] = [index % this.width, Math.floor(index / this.width)];
    return { left: x + left, top: y + top, right: x + right, bottom: y + bottom };
  }

  /** Evenly spaced samples, from 0 to 255, of a box that is about a cell wide or less. */
  patch(box: Box, columns: number, rows: number, channel: Channel = 'grey'): Plane {
    return { width: columns, height: rows, data: this.scan(box, 'across', columns, rows, 1, channel) };
  }

  /** Lines of samples that run through a box, one after the other. Each is the mean of `depth` lines side by side. */
  scan(box: Box, way: 'across' | 'down', length: number, lines: number, depth: number, channel: Channel): Float32Array {
    const { quad, shrink, theme } = this;
    this.locate(box.left, box.top, 0);
    this.locate(box.right, box.top, way === 'across' ? 1 : 3);
    this.locate(box.right, box.bottom, 2);
    this.locate(box.left, box.bottom, way === 'across' ? 3 : 1);
    for (let at = 0; at < quad.length; at++) quad[at]! /= shrink;
    const data = zeros(length * lines);
    const raster = this.photo.shrunk(shrink).raster(channel === 'grey' && theme === 'night-in-blue' ? 'blue' : channel);
    sampleQuad(raster, quad, data, length, depth);
    if (theme !== 'day' && channel === 'grey') invert(data);
    return data;
  }

  /** The grey level at any offset of less than half a cell from a point. */
  around([x, y]: Point): (dx: number, dy: number) => number {
    const { shrink } = this;
    const raster = this.photo.shrunk(shrink).raster('grey');
    const [[u, v], right, below] = [
      this.toPicture([x, y]),
      this.toPicture([x + 0.25, y]),
      this.toPicture([x, y + 0.25]),
    ];
    return (dx, dy) => {
      const column = u + 4 * (dx * (right[0] - u) + dy * (below[0] - u));
      const row = v + 4 * (dx * (right[1] - v) + dy * (below[1] - v));
      return sampleAt(raster, column / shrink, row / shrink);
    };
  }

  brightness(box: Box, channel: Channel = 'grey'): Float32Array {
    const samples = (length: number) => Math.max(1, Math.round(length * SAMPLES_PER_CELL));
    return this.scan(box, 'across', samples(box.right - box.left), samples(box.bottom - box.top), 1, channel);
  }

  /** How far red exceeds the other channels in each pixel. */
  redness(box: Box): Float32Array {
    const [green, blue] = [this.brightness(box, 'green'), this.brightness(box, 'blue')];
    return this.brightness(box, 'red').map((red, at) => red - Math.max(green[at]!, blue[at]!));
  }

  colour(box: Box, average: (values: Float32Array) => number = median): Colour {
    return [
      average(this.brightness(box, 'red')),
      average(this.brightness(box, 'green')),
      average(this.brightness(box, 'blue')),
    ];
  }

  /** A value for each cell, in reading order. */
  map<Value>(measure: (centre: Point, index: number) => Value): Value[] {
    return range(this.count).map((index) =>
      measure([(index % this.width) + 0.5, Math.floor(index / this.width) + 0.5], index),
    );
  }
}

/** Several games' readers ask the same of one grid, and it is measured once. */
export function perGrid<Value>(measure: (cells: Cells) => Value): (cells: Cells) => Value {
  const known = new WeakMap<Cells, Value>();
  return (cells) => {
    if (!known.has(cells)) known.set(cells, measure(cells));
    return known.get(cells)!;
  };
}
