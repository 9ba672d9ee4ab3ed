import { distance, mapQuad, type Mapping, type Point, type Quad, rectangle } from '../../../contracts/geometry.ts';
import type { GridSize } from '../../../contracts/scene.ts';
import { median, range } from '../statistics.ts';
import type { Channel, Photo } from './photo.ts';
import { emptyPlane, type Plane } from './plane.ts';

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
 * Light Up's yellow cells, lines are light only in the blue channel, which then stands in for grey.
 */
export type Theme = 'day' | 'night' | 'night-in-blue';

export const boxAround = ([x, y]: Point, halfWidth: number, halfHeight = halfWidth): Box => ({
  left: x - halfWidth,
  top: y - halfHeight,
  right: x + halfWidth,
  bottom: y + halfHeight,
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
  /** By rows, with a rim of `KEPT_RIM` cells. */
  private readonly vertices: (Point | undefined)[];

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
    this.vertices = Array<undefined>((width + 2 * KEPT_RIM + 1) * (height + 2 * KEPT_RIM + 1)).fill(undefined);
    this.shrink = Math.ceil(this.pitchPx / MAX_PITCH_PX) || 1;
  }

  get isNight(): boolean {
    return this.theme !== 'day';
  }

  get count(): number {
    return this.width * this.height;
  }

  /** Between the vertices, which are kept: the mapping itself is a chain of corrections, and slow. */
  toPicture(point: Point): Point {
    const column = Math.floor(point[0]);
    const row = Math.floor(point[1]);
    const across = point[0] - column;
    const down = point[1] - row;
    const a = this.vertex(column, row);
    const b = this.vertex(column + 1, row);
    const c = this.vertex(column, row + 1);
    const d = this.vertex(column + 1, row + 1);
    return [
      (a[0] + (b[0] - a[0]) * across) * (1 - down) + (c[0] + (d[0] - c[0]) * across) * down,
      (a[1] + (b[1] - a[1]) * across) * (1 - down) + (c[1] + (d[1] - c[1]) * across) * down,
    ];
  }

  private vertex(column: number, row: number): Point {
    const isKept =
      column >= -KEPT_RIM && row >= -KEPT_RIM && column <= this.width + KEPT_RIM && row <= this.height + KEPT_RIM;
    if (!isKept) return this.mapping([column, row]);
    const at = (row + KEPT_RIM) * (this.width + 2 * KEPT_RIM + 1) + column + KEPT_RIM;
    return (this.vertices[at] ??= this.mapping([column, row]));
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
  patch({ left, top, right, bottom }: Box, columns: number, rows: number, channel: Channel = 'grey'): Plane {
    const photo = this.photo.shrunk(this.shrink);
    const pixels = photo.pixels(channel === 'grey' && this.theme === 'night-in-blue' ? 'blue' : channel);
    const a = this.toPicture([left, top]);
    const b = this.toPicture([right, top]);
    const c = this.toPicture([right, bottom]);
    const d = this.toPicture([left, bottom]);
    const plane = emptyPlane(columns, rows);
    const { data } = plane;
    const { width, height } = photo;
    const { shrink } = this;
    for (let row = 0; row < rows; row++) {
      const down = (row + 0.5) / rows;
      const x = (a[0] + (d[0] - a[0]) * down) / shrink;
      const y = (a[1] + (d[1] - a[1]) * down) / shrink;
      const dx = ((b[0] + (c[0] - b[0]) * down) / shrink - x) / columns;
      const dy = ((b[1] + (c[1] - b[1]) * down) / shrink - y) / columns;
      for (let column = 0; column < columns; column++)
        data[row * columns + column] = pixelAt(pixels, width, height, x + dx * (column + 0.5), y + dy * (column + 0.5));
    }
    if (this.isNight && channel === 'grey') for (let at = 0; at < data.length; at++) data[at] = 255 - data[at]!;
    return plane;
  }

  /** The grey level at any offset of less than half a cell from a point. */
  around([x, y]: Point): (dx: number, dy: number) => number {
    const photo = this.photo.shrunk(this.shrink);
    const pixels = photo.pixels('grey');
    const [[u, v], right, below] = [
      this.toPicture([x, y]),
      this.toPicture([x + 0.25, y]),
      this.toPicture([x, y + 0.25]),
    ];
    return (dx, dy) => {
      const column = u + 4 * (dx * (right[0] - u) + dy * (below[0] - u));
      const row = v + 4 * (dx * (right[1] - v) + dy * (below[1] - v));
      return pixelAt(pixels, photo.width, photo.height, column / this.shrink, row / this.shrink);
    };
  }

  brightness(box: Box, channel: Channel = 'grey'): Float32Array {
    const samples = (length: number) => Math.max(1, Math.round(length * SAMPLES_PER_CELL));
    return this.patch(box, samples(box.right - box.left), samples(box.bottom - box.top), channel).data;
  }

  /** How far red exceeds the other channels in each pixel. */
  redness(box: Box): Float32Array {
    const [green, blue] = [this.brightness(box, 'green'), this.brightness(box, 'blue')];
    return this.brightness(box, 'red').map((red, at) => red - Math.max(green[at]!, blue[at]!));
  }

  colour(box: Box, average: (values: Float32Array) => number = median): Colour {
    return (['red', 'green', 'blue'] as const).map((channel) => average(this.brightness(box, channel))) as Colour;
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

/** As `valueAt`, but for bytes alone: a function that meets two kinds of array is much slower on each. */
function pixelAt(pixels: Buffer, width: number, height: number, atX: number, atY: number): number {
  const x = atX < 0.5 ? 0 : atX > width - 0.501 ? width - 1.001 : atX - 0.5;
  const y = atY < 0.5 ? 0 : atY > height - 0.501 ? height - 1.001 : atY - 0.5;
  const column = x | 0;
  const row = y | 0;
  const at = row * width + column;
  const upper = pixels[at]! + (pixels[at + 1]! - pixels[at]!) * (x - column);
  const lower = pixels[at + width]! + (pixels[at + width + 1]! - pixels[at + width]!) * (x - column);
  return upper + (lower - upper) * (y - row);
}
