import sharp from 'sharp';
import { clamp } from '../../../contracts/geometry.ts';
import { seededRandom } from '../random.ts';
import { type LyingStick, type Place, STICK } from './pile.ts';
import { type Rgb, type Table, TABLES, tableShades } from './tables.ts';
import { pixelOf, type View } from './view.ts';

const COLOURS: Rgb[] = [
  [205, 45, 40],
  [45, 95, 200],
  [235, 200, 50],
  [50, 155, 75],
  [235, 130, 170],
  [235, 130, 35],
  [125, 70, 175],
];
const BAMBOO: Rgb = [228, 200, 140];

/** A stick's colour at a share of its length. */
export const PAINTS = {
  many: (id) => COLOURS[id % COLOURS.length]!,
  two: (id) => COLOURS[id % 2]!,
  one: () => COLOURS[3]!,
  banded: (id, share) => {
    const isBand = [0.05, 0.2, 0.3].slice(id % 3).some((at) => Math.abs(Math.abs(share - 0.5) - at) < 0.02);
    return isBand ? COLOURS[id % 2]! : BAMBOO;
  },
} satisfies Record<string, (id: number, share: number) => Rgb>;

export interface Look {
  table: Table;
  paint: keyof typeof PAINTS;
  /** Sets the lamp, the grain and the noise. */
  seed: number;
}

/** What is left of the light in a shadow. */
const AMBIENT = 0.55;

/** A stick's axis in pixels, heights too: its first end, and the way to the other. */
class Axis {
  /** Of the last point that was measured: the share of the way along, and the offset from there. */
  share = 0;
  offsetX = 0;
  offsetY = 0;

  constructor(
    private readonly from: Place,
    private readonly way: Place,
  ) {}

  get height(): number {
    return this.from[2] + this.share * this.way[2];
  }

  distanceTo(x: number, y: number): number {
    const { from, way } = this;
    this.share = clamp(((x - from[0]) * way[0] + (y - from[1]) * way[1]) / (way[0] * way[0] + way[1] * way[1]), 0, 1);
    this.offsetX = x - from[0] - this.share * way[0];
    this.offsetY = y - from[1] - this.share * way[1];
    return Math.sqrt(this.offsetX * this.offsetX + this.offsetY * this.offsetY);
  }

  /** Where its shadow falls on the table. */
  castBy(lamp: Place): Axis {
    const slide = ([x, y, z]: Place): Place => [x - (z * lamp[0]) / lamp[2], y - (z * lamp[1]) / lamp[2], z];
    return new Axis(slide(this.from), slide(this.way));
  }

  /** Visits at least the pixels within `reach`. */
  sweep({ widthPx, heightPx }: View, reach: number, visit: (x: number, y: number, at: number) => void): void {
    const [[x0, y0], [dx, dy]] = [this.from, this.way];
    const lastRow = Math.min(heightPx - 1, Math.max(y0, y0 + dy) + reach);
    for (let y = Math.max(0, Math.floor(Math.min(y0, y0 + dy) - reach)); y <= lastRow; y++) {
      const ends = [-reach, reach].map((by) => x0 + dx * clamp((y + by - y0) / (dy || 1e-9), 0, 1));
      const lastColumn = Math.min(widthPx - 1, Math.max(...ends) + reach);
      for (let x = Math.max(0, Math.floor(Math.min(...ends) - reach)); x <= lastColumn; x++)
        visit(x + 0.5, y + 0.5, y * widthPx + x);
    }
  }
}

/** A JPEG of the sticks under one lamp, with shading, highlights, soft shadows and a camera's noise. */
export async function drawPile(sticks: LyingStick[], view: View, { table, paint, seed }: Look): Promise<Buffer> {
  const random = seededRandom(seed);
  const [bearing, tilt] = [random.between(0, 2 * Math.PI), random.between(0.3, 0.75)];
  const lamp: Place = [Math.cos(bearing) * Math.sin(tilt), Math.sin(bearing) * Math.sin(tilt), Math.cos(tilt)];
  const radius = (STICK.thicknessMm * view.pxPerMm) / 2;
  const axes = sticks.map(({ a, b }) => {
    const way = a.map((value, axis) => (b[axis]! - value) * view.pxPerMm) as Place;
    return new Axis([...pixelOf(view, a), a[2] * view.pxPerMm], way);
  });
  const shadows = axes.map((axis) => axis.castBy(lamp));

  /** The share of the lamp that a stick leaves to a point whose own shadow would fall at (x, y). */
  function lightPast(shadow: Axis, x: number, y: number, z: number): number {
    const apart = shadow.distanceTo(x, y);
    const above = shadow.height - z;
    return above > 0 ? clamp(0.5 + (apart - radius) / (1 + 0.25 * above), 0, 1) : 1;
  }

  const shades = tableShades(table, view, random);
  const lit = new Float32Array(shades.length).fill(1);
  for (const shadow of shadows)
    shadow.sweep(view, 3.5 * radius, (x, y, at) => (lit[at]! *= lightPast(shadow, x, y, 0)));
  const rgb = new Uint8ClampedArray(3 * shades.length);
  const noise = Float32Array.from({ length: 65_521 }, () => random.between(-4, 4));
  const bare = TABLES[table];
  for (let at = 0; at < shades.length; at++) {
    const shade = shades[at]! * (AMBIENT + (1 - AMBIENT) * lit[at]!);
    for (let channel = 0; channel < 3; channel++)
      rgb[3 * at + channel] = bare[channel]! * shade + noise[at % noise.length]!;
  }

  const tops = new Float32Array(shades.length);
  const riseAt = (apart: number) => Math.sqrt(Math.max(0, radius * radius - apart * apart));
  for (const axis of axes) {
    axis.sweep(view, radius + 1, (x, y, at) => {
      const apart = axis.distanceTo(x, y);
      if (apart < radius + 0.5) tops[at] = Math.max(tops[at]!, axis.height + riseAt(apart));
    });
  }
  // What is hidden goes first, since it shows through the soft edge of what is on top.
  for (const onTop of [false, true]) {
    axes.forEach((axis, index) =>
      axis.sweep(view, radius + 1, (x, y, at) => {
        const apart = axis.distanceTo(x, y);
        const z = axis.height + riseAt(apart);
        if (apart >= radius + 0.5 || z > tops[at]! - 1e-3 !== onTop) return;
        const facing = (axis.offsetX * lamp[0] + axis.offsetY * lamp[1] + riseAt(apart) * lamp[2]) / radius;
        let light = 1;
        for (let other = 0; other < shadows.length; other++) {
          if (other !== index)
            light *= lightPast(shadows[other]!, x - (z * lamp[0]) / lamp[2], y - (z * lamp[1]) / lamp[2], z);
        }
        const upward = riseAt(apart) / radius;
        const shade = AMBIENT * (0.6 + 0.4 * upward) + (1 - AMBIENT) * light * Math.max(0, facing);
        const gleam = 35 * light * Math.max(0, (facing + upward) / Math.sqrt(2 + 2 * lamp[2])) ** 40;
        const colour = PAINTS[paint](sticks[index]!.id, axis.share);
        const cover = Math.min(1, radius + 0.5 - apart);
        for (let channel = 0; channel < 3; channel++) {
          const level = colour[channel]! * shade + gleam + noise[at % noise.length]!;
          rgb[3 * at + channel]! += cover * (level - rgb[3 * at + channel]!);
        }
      }),
    );
  }
  return sharp(rgb, { raw: { width: view.widthPx, height: view.heightPx, channels: 3 } })
    .blur(0.7)
    .jpeg({ quality: 88 })
    .toBuffer();
}
