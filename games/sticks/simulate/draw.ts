import sharp from 'sharp';
import { clamp } from '../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../contracts/pictures/frame.ts';
import { type Random, seededRandom } from '../../../lib/geometry/random.ts';
import type { Colour } from '../../../lib/simulation/camera/render.ts';
import { meetingOf, type Segment } from '../rules/segments.ts';
import type { LyingStick, Place } from './pile.ts';
import { STICK } from './sets.ts';
import { type Surface, SURFACES, tableShades } from './surfaces.ts';
import { pixelOf, type View } from './view.ts';

const COLOURS: Colour[] = [
  [205, 45, 40],
  [45, 95, 200],
  [235, 200, 50],
  [50, 155, 75],
  [235, 130, 170],
  [235, 130, 35],
  [125, 70, 175],
];
const BAMBOO: Colour = [228, 200, 140];

/** A stick's colour at a share of its length. */
const PAINTS = {
  many: (id) => COLOURS[id % COLOURS.length]!,
  two: (id) => COLOURS[id % 2]!,
  one: () => COLOURS[3]!,
  banded: (id, share) => {
    const isBand = [0.05, 0.2, 0.3].slice(id % 3).some((at) => Math.abs(Math.abs(share - 0.5) - at) < 0.02);
    return isBand ? COLOURS[id % 2]! : BAMBOO;
  },
} satisfies Record<string, (id: number, share: number) => Colour>;

export interface Look {
  table: Surface;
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
    readonly radius: number,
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
    return new Axis(slide(this.from), slide(this.way), this.radius);
  }

  /** Of the stick's surface above its axis, so far to one side. */
  riseAt(apart: number): number {
    return Math.sqrt(Math.max(0, this.radius * this.radius - apart * apart));
  }

  /** For a shadow: the share of the lamp that it leaves to a point whose own shadow would fall at (x, y). */
  lightPast(x: number, y: number, z: number): number {
    const apart = this.distanceTo(x, y);
    const above = this.height - z;
    return above > 0 ? clamp(0.5 + (apart - this.radius) / (1 + 0.25 * above), 0, 1) : 1;
  }

  /** For two shadows: whether they come near enough for this stick to darken the other. */
  mayShade(other: Axis): boolean {
    const flat = ({ from: [x, y], way }: Axis): Segment => ({ a: [x, y], b: [x + way[0], y + way[1]] });
    return meetingOf(flat(this), flat(other)).apart < 6 * this.radius;
  }

  /** Visits at least the pixels within `reach`. */
  sweep({ widthPx, heightPx }: PictureSize, reach: number, visit: (x: number, y: number, at: number) => void): void {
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

/** A stick in a picture: the ends of its axis, their heights and its radius are all in pixels. */
export type ShownStick = LyingStick & { radius: number };

export function lampOf(random: Random): Place {
  const [bearing, tilt] = [random.between(0, 2 * Math.PI), random.between(0.3, 0.75)];
  return [Math.cos(bearing) * Math.sin(tilt), Math.sin(bearing) * Math.sin(tilt), Math.cos(tilt)];
}

/** A JPEG of the sticks from straight above, with a camera's noise. */
export async function drawPile(sticks: LyingStick[], view: View, { table, paint, seed }: Look): Promise<Buffer> {
  const random = seededRandom(seed);
  const lamp = lampOf(random);
  const shades = tableShades(table, view, random);
  const rgba = new Float32Array(4 * shades.length);
  const bare = SURFACES[table];
  for (let at = 0; at < shades.length; at++) {
    for (let channel = 0; channel < 3; channel++) rgba[4 * at + channel] = bare[channel]! * shades[at]!;
  }
  const inPixels = (place: Place): Place => [...pixelOf(view, place), place[2] * view.pxPerMm];
  const radius = (STICK.thicknessMm * view.pxPerMm) / 2;
  const shown = sticks.map(({ id, a, b }) => ({ id, a: inPixels(a), b: inPixels(b), radius }));
  paintSticks(rgba, view, shown, lamp, paint);

  const noise = Float32Array.from({ length: 65_521 }, () => random.between(-4, 4));
  const rgb = new Uint8ClampedArray(3 * shades.length);
  for (let at = 0; at < shades.length; at++) {
    const speck = noise[at % noise.length]!;
    for (let channel = 0; channel < 3; channel++) rgb[3 * at + channel] = rgba[4 * at + channel]! + speck;
  }
  return sharp(rgb, { raw: { width: view.widthPx, height: view.heightPx, channels: 3 } })
    .blur(0.7)
    .jpeg({ quality: 88 })
    .toBuffer();
}

/** Paints sticks over a picture of the table, under one lamp, with shading, highlights and soft shadows. */
export function paintSticks(
  rgba: Uint8ClampedArray | Float32Array,
  size: PictureSize,
  sticks: ShownStick[],
  lamp: Place,
  paint: Look['paint'],
): void {
  const axes = sticks.map(({ a, b, radius }) => new Axis(a, a.map((px, axis) => b[axis]! - px) as Place, radius));
  const shadows = axes.map((axis) => axis.castBy(lamp));

  const lit = new Float32Array(rgba.length / 4).fill(1);
  for (const shadow of shadows) {
    shadow.sweep(size, 3.5 * shadow.radius, (x, y, at) => {
      const light = lit[at]! * shadow.lightPast(x, y, 0);
      const dimming = (AMBIENT + (1 - AMBIENT) * light) / (AMBIENT + (1 - AMBIENT) * lit[at]!);
      lit[at] = light;
      if (dimming < 1) for (let channel = 0; channel < 3; channel++) rgba[4 * at + channel]! *= dimming;
    });
  }

  const tops = lit.fill(0);
  for (const axis of axes) {
    axis.sweep(size, axis.radius + 1, (x, y, at) => {
      const apart = axis.distanceTo(x, y);
      if (apart < axis.radius + 0.5) tops[at] = Math.max(tops[at]!, axis.height + axis.riseAt(apart));
    });
  }
  // What is hidden goes first, since it shows through the soft edge of what is on top.
  for (const onTop of [false, true]) {
    axes.forEach((axis, index) => {
      const { radius } = axis;
      const shading = shadows.filter((shadow, other) => other !== index && shadow.mayShade(shadows[index]!));
      axis.sweep(size, radius + 1, (x, y, at) => {
        const apart = axis.distanceTo(x, y);
        const rise = axis.riseAt(apart);
        const z = axis.height + rise;
        if (apart >= radius + 0.5 || z > tops[at]! - 1e-3 !== onTop) return;
        const facing = (axis.offsetX * lamp[0] + axis.offsetY * lamp[1] + rise * lamp[2]) / radius;
        let light = 1;
        for (const shadow of shading)
          light *= shadow.lightPast(x - (z * lamp[0]) / lamp[2], y - (z * lamp[1]) / lamp[2], z);
        const upward = rise / radius;
        const shade = AMBIENT * (0.6 + 0.4 * upward) + (1 - AMBIENT) * light * Math.max(0, facing);
        const gleam = 35 * light * Math.max(0, (facing + upward) / Math.sqrt(2 + 2 * lamp[2])) ** 40;
        const colour = PAINTS[paint](sticks[index]!.id, axis.share);
        const cover = Math.min(1, radius + 0.5 - apart);
        for (let channel = 0; channel < 3; channel++) {
          rgba[4 * at + channel]! += cover * (colour[channel]! * shade + gleam - rgba[4 * at + channel]!);
        }
      });
    });
  }
}
