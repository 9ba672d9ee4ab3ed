// A picture as thin lines on plain paper, for drawings that have no square grid.
import { between, distance, type Point } from '../../../contracts/messages/geometry.ts';
import type { Rgb } from '../../../contracts/pictures/surroundings.ts';
import { range } from '../../geometry/statistics.ts';
import type { Photo } from '../grid/photo.ts';
import { cv, type Mat } from '../opencv.ts';
import { colourAt } from '../pixels.ts';

/** A patch of paper that lines enclose, in pixels. */
export interface Hole {
  centre: Point;
  area: number;
}

/** How much darker than the paper a line is, as a share and in levels more: plain ones, blurred ones, and faint ones. */
const INKS = [
  [0.15, 8],
  [0.06, 6],
  [0.015, 1],
] as const;
/** More ink than this share of the picture is its grain. */
const MOST_INK = 0.35;
/** Of the picture's longer side. */
const WIDEST_LINE = 1 / 60;
const LEAST_HOLE_PX = 14;
const FEWEST_HOLES = 4;
const MOST_WEBS = 3;
/** Of every so many pixels: how many are blue, and the share that lies on yellow lines, by how many levels. */
const [GLANCE_STEP, FEWEST_BLUE, YELLOW_SHARE, LEAST_YELLOW] = [7, 6, 2e-4, 24];
/** Keeps the ratios of nearly black pixels from being noise. */
const PEDESTAL = 40;

const isBlue = (rgb: Buffer, at: number) => rgb[at + 2]! > 2 * rgb[at + 1]! + PEDESTAL;

export class Sheet {
  private readonly found: Hole[][][] = [];
  private planes?: { levels: Mat; paper: Mat; blue: Mat; paperLevels: Buffer };

  /** On dark paper, lines are light. */
  constructor(
    readonly photo: Photo,
    readonly isDark: boolean,
  ) {}

  /** Whether any of it is plainly blue. This and the next take a millisecond, and rule out most pictures. */
  get hasBlue(): boolean {
    const { rgb } = this.photo.picture;
    let count = 0;
    for (let at = 0; at < rgb.length && count < FEWEST_BLUE; at += 3 * GLANCE_STEP) count += Number(isBlue(rgb, at));
    return count === FEWEST_BLUE;
  }

  /** Against the paper to both sides, yellow lacks only blue, or on dark paper has all but blue. */
  get hasYellowLines(): boolean {
    const { rgb, width, height } = this.photo.picture;
    const reach = 3 * Math.ceil((WIDEST_LINE * Math.max(width, height)) / 3);
    const [changed, kept, sign] = this.isDark ? [1, 2, -1] : [2, 1, 1];
    const isBeside = (line: number, paper: number) => {
      const step = sign * (rgb[paper + changed]! - rgb[line + changed]!);
      const isGrey = Math.abs(rgb[paper + 1]! - rgb[paper + 2]!) < step;
      return step > LEAST_YELLOW && isGrey && Math.abs(rgb[paper + kept]! - rgb[line + kept]!) < step / 2;
    };
    let count = 0;
    for (let at = reach; at < rgb.length - reach; at += 3 * GLANCE_STEP)
      count += Number(isBeside(at, at - reach) && isBeside(at, at + reach));
    return count * GLANCE_STEP > YELLOW_SHARE * width * height;
  }

  colourAt(at: Point): Rgb {
    return colourAt(this.photo.picture, at);
  }

  /** Low on a line of any colour but blue, and high on paper and on blue. */
  levelAt(at: Point): number {
    const [red, , blue] = this.colourAt(at);
    return this.isDark ? 255 - red : blue;
  }

  /** By what share it is darker than the paper round it. */
  darknessAt([x, y]: Point): number {
    const paper = this.levels.paperLevels[Math.floor(y) * this.photo.picture.width + Math.floor(x)]!;
    return 1 - this.levelAt([x, y]) / Math.max(paper, PEDESTAL);
  }

  /** From 0 on grey to nearly 1 on pure blue. */
  bluenessAt(at: Point): number {
    const [red, green, blue] = this.colourAt(at);
    return (blue - Math.max(red, green)) / (blue + Math.max(red, green) + PEDESTAL);
  }

  /** By what share a line that runs between two points, near their middle, is darker than both of them. */
  lineBetween(one: Point, other: Point): number {
    const steps = 2 * Math.ceil(0.6 * distance(one, other));
    const darkest = Math.min(
      ...range(steps + 1).map((step) => this.levelAt(between(one, other, 0.2 + (0.6 * step) / steps))),
    );
    return 1 - darkest / Math.max(Math.min(this.levelAt(one), this.levelAt(other)), PEDESTAL);
  }

  /** The holes of each large web of lines. Webs of fainter lines come later. */
  *webs(): Generator<Hole[]> {
    for (const [at, [share, more]] of INKS.entries()) yield* (this.found[at] ??= this.websOf(share, more));
  }

  /** `levelAt` for every pixel, the same without its lines, and where it is plainly blue. */
  private get levels() {
    if (this.planes) return this.planes;
    const { rgb, width, height } = this.photo.picture;
    const [plane, mask] = [Buffer.alloc(width * height), Buffer.alloc(width * height)];
    const [channel, flip] = this.isDark ? [0, 255] : [2, 0];
    for (let at = 0; at < plane.length; at++) {
      plane[at] = rgb[3 * at + channel]! ^ flip;
      if (isBlue(rgb, 3 * at)) mask[at] = 255;
    }
    const [levels, blue] = [plane, mask].map((bytes) => new cv.Mat(bytes, height, width, cv.CV_8UC1)) as [Mat, Mat];
    const side = Math.max(9, WIDEST_LINE * Math.max(width, height)) | 1;
    const square = cv.getStructuringElement(cv.MORPH_RECT, new cv.Size(side, side));
    const paper = levels.morphologyEx(square, cv.MORPH_CLOSE);
    return (this.planes = { levels, paper, blue, paperLevels: paper.getData() });
  }

  private websOf(share: number, more: number): Hole[][] {
    const { levels, paper, blue } = this.levels;
    const ink = paper.convertTo(cv.CV_8UC1, 1 - share, -more).sub(levels);
    if (ink.countNonZero() > MOST_INK * ink.rows * ink.cols) return [];
    const webs = new Map<number, Hole[]>();
    // A camera loses the line round a blue patch, so all of the patch counts as ink.
    for (const contour of ink.or(blue).findContours(cv.RETR_CCOMP, cv.CHAIN_APPROX_SIMPLE)) {
      if (contour.area < LEAST_HOLE_PX) continue;
      const [{ m00, m10, m01 }, web] = [contour.moments(), contour.hierarchy.z];
      const hole: Hole = { centre: [m10 / m00 + 0.5, m01 / m00 + 0.5], area: m00 };
      if (web >= 0 && !webs.get(web)?.push(hole)) webs.set(web, [hole]);
    }
    const large = [...webs.values()].filter((holes) => holes.length >= FEWEST_HOLES);
    return large.sort((a, b) => b.length - a.length).slice(0, MOST_WEBS);
  }
}

/** Nearest first. */
export const around = <Thing extends Hole>(at: Point, things: Thing[]): Thing[] =>
  things
    .map((thing) => ({ thing, far: distance(at, thing.centre) }))
    .sort((a, b) => a.far - b.far)
    .map(({ thing }) => thing);
