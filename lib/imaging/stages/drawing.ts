import sharp, { type Sharp } from 'sharp';
import { type Mapping, type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { StageName } from '../../../contracts/pictures/stages.ts';
import { range } from '../../geometry/statistics.ts';
import { colourAt, type Pixels } from '../pixels.ts';

/** What is sure is drawn solid, and what is missing or doubtful dashed, so that no meaning rests on colour alone. */
export const [SURE, DOUBT, OTHER] = ['#00e08a', '#ff9500', '#1565ff'];
const RECTIFIED_SIDE_PX = 900;

export interface Drawn {
  note: string;
  picture?: Sharp;
}

/** What a reader's trace comes to. A stage that is left out was not reached. */
export interface Drawings {
  stages: Partial<Record<StageName, Drawn>>;
  refusals: string[];
}

const pairsOf = (points: Point[]): string => points.map((point) => point.map((px) => rounded(px, 2))).join(' ');

const pathOf = (lines: Point[][]): string => lines.map((line) => `M${pairsOf(line)}`).join('');

/** Lines on a dark edge, which shows them against any picture. */
export const strokes = (lines: Point[][], colour: string, width: number, isDashed = false): string =>
  `<g fill="none" ${isDashed ? `stroke-dasharray="${3 * width} ${2 * width}"` : ''}>
    <path d="${pathOf(lines)}" stroke="#000" stroke-opacity="0.55" stroke-width="${1.8 * width}"/>
    <path d="${pathOf(lines)}" stroke="${colour}" stroke-width="${width}"/>
  </g>`;

/** A word on a plate, whose border is dashed if it is in doubt. */
export function tag([x, y]: Point, size: number, text: string, { colour = '#111', isDoubtful = false } = {}): string {
  const [width, height] = [size * (0.6 + 0.62 * text.length), 1.25 * size];
  const plate = isDoubtful
    ? `fill="${DOUBT}" stroke="#111" stroke-dasharray="${size / 4} ${size / 6}"`
    : `fill="#fff" stroke="${colour}"`;
  return `<rect x="${x - width / 2}" y="${y - height / 2}" width="${width}" height="${height}" rx="${size / 4}" stroke-width="${size / 12}" ${plate}/>
    <text x="${x}" y="${y + 0.36 * size}" font-size="${size}" font-weight="bold" text-anchor="middle" fill="${isDoubtful ? '#111' : colour}">${text.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</text>`;
}

/** `svg` is in units of which the picture is `unitsAcross` wide. */
export function over({ rgb, width, height }: Pixels, svg: string, unitsAcross = width): Sharp {
  const layer = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif">
    <g transform="scale(${width / unitsAcross})">${svg}</g>
  </svg>`;
  return sharp(rgb, { raw: { width, height, channels: 3 } }).composite([{ input: Buffer.from(layer) }]);
}

export function greyPixels(levels: Uint8Array, width: number, height: number): Pixels {
  const rgb = Buffer.alloc(3 * width * height);
  for (let at = 0; at < rgb.length; at++) rgb[at] = levels[(at / 3) | 0]!;
  return { rgb, width, height };
}

/** The lines of a grid, each bent through its vertices. */
export function meshOf(columns: number, rows: number, toPicture: Mapping): Point[][] {
  const [xs, ys] = [range(columns + 1), range(rows + 1)];
  return [...ys.map((y) => xs.map((x) => toPicture([x, y]))), ...xs.map((x) => ys.map((y) => toPicture([x, y])))];
}

type Box = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** A box of grid units seen square on, and a way to draw over it in those units. */
export function squareOn(picture: Pixels, toPicture: Mapping, { left, top, right, bottom }: Box) {
  const pitch = RECTIFIED_SIDE_PX / Math.max(right - left, bottom - top);
  const [width, height] = [Math.round(pitch * (right - left)), Math.round(pitch * (bottom - top))];
  const rgb = Buffer.alloc(3 * width * height);
  // The mapping is slow and smooth, so it is taken as straight over short runs.
  const RUN_PX = 10;
  for (let y = 0; y < height; y++) {
    const sourceOf = (x: number) => toPicture([left + (x + 0.5) / pitch, top + (y + 0.5) / pitch]);
    for (let start = 0, from = sourceOf(0); start < width; start += RUN_PX) {
      const to = sourceOf(start + RUN_PX);
      for (let x = start; x < Math.min(width, start + RUN_PX); x++) {
        const share = (x - start) / RUN_PX;
        rgb.set(
          colourAt(picture, [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]),
          3 * (y * width + x),
        );
      }
      from = to;
    }
  }
  return {
    pxPerUnit: pitch,
    /** `draw` is given a mapping to pixels, because small type is set badly when it is scaled up. */
    with: (draw: (toPx: Mapping) => string = () => '') =>
      over(
        { rgb, width, height },
        draw(([x, y]) => [(x - left) * pitch, (y - top) * pitch]),
      ),
  };
}

export const scaledBy =
  (factor: number, mapping: Mapping): Mapping =>
  (point) =>
    mapping(point).map((px) => px * factor) as Point;

export const mostOf = <T>(all: T[], measure: (one: T) => number): T | undefined =>
  all.reduce<T | undefined>(
    (best, one) => (best === undefined || measure(one) > measure(best) ? one : best),
    undefined,
  );
