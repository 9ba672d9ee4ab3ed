// Tells what lies on the table from the table itself, its grain and the shadows on it.
import { median } from '../../../../lib/geometry/statistics.ts';
import { cv, type Mat } from '../../../../lib/imaging/opencv.ts';
import { shadeOf, tintOf } from './colour.ts';

const COARSE_SIDE_PX = 176;
const LOCAL_WINDOW_PX = 11;
/** No shadow leaves less of the table's brightness than this, so a black stick is told from one. */
const DEEPEST_SHADOW = 0.3;
/** Of 255: the share of a window that must be near its median. */
const PLAIN = 170;
const MIN_TINT = 0.06;
const MIN_BRIGHTER = 0.14;

interface Limits {
  tint: number;
  brighter: number;
}

/** A small picture of the bare table, and how far it varies. */
export interface Table {
  table: Mat;
  limits: Limits;
}

export function tableIn(picture: Mat): Table {
  const shrink = COARSE_SIDE_PX / Math.max(picture.rows, picture.cols);
  const [rows, cols] = [picture.rows, picture.cols].map((side) => Math.ceil(side * shrink)) as [number, number];
  const coarse = picture.resize(rows, cols, 0, 0, cv.INTER_NEAREST);
  const table = withoutSticks(coarse, roughTable(coarse));
  return { table, limits: limitsOf(coarse.getData(), table.getData()) };
}

/** For each pixel, from 0 (table) to 255 (something on it). */
export function foregroundOf(picture: Mat, { table, limits } = tableIn(picture)): Uint8Array {
  // No stick is thin enough to pass between every other row and column, so the rest are tried only beside a hit.
  const bare = table.resize((picture.rows + 1) >> 1, (picture.cols + 1) >> 1, 0, 0, cv.INTER_LINEAR);
  const marks = new Marks(picture, bare, limits);
  for (let y = 0; y < picture.rows; y += 2) marks.tryRow(y);
  return marks.foreground;
}

class Marks {
  readonly foreground: Uint8Array;
  private readonly seen: Buffer;
  /** At half the size. */
  private readonly bare: Buffer;
  private readonly width: number;
  private readonly height: number;

  constructor(
    picture: Mat,
    bare: Mat,
    private readonly limits: Limits,
  ) {
    [this.width, this.height] = [picture.cols, picture.rows];
    [this.seen, this.bare] = [picture.getData(), bare.getData()];
    this.foreground = new Uint8Array(this.width * this.height);
  }

  tryRow(y: number): void {
    const { width, height, foreground } = this;
    for (let x = 0, cell = (y >> 1) * ((width + 1) >> 1); x < width; x += 2, cell++) {
      if (this.levelAt(y * width + x, cell) === 0) continue;
      for (let row = Math.max(0, y - 1); row <= y + 1 && row < height; row++) {
        for (let column = Math.max(0, x - 1); column <= x + 1 && column < width; column++) {
          foreground[row * width + column] ||= this.levelAt(row * width + column, cell);
        }
      }
    }
  }

  private levelAt(pixel: number, cell: number): number {
    const { seen, bare, limits } = this;
    const r = seen[3 * pixel]!;
    const g = seen[3 * pixel + 1]!;
    const b = seen[3 * pixel + 2]!;
    const tableR = bare[3 * cell]!;
    const tableG = bare[3 * cell + 1]!;
    const tableB = bare[3 * cell + 2]!;
    if (Math.abs(r - tableR) + Math.abs(g - tableG) + Math.abs(b - tableB) < 18) return 0;
    const shade = shadeOf(r, g, b, tableR, tableG, tableB);
    const tableLevel = (tableR + tableG + tableB) / 3;
    // Shadows take a little colour from the sky and from what casts them.
    const tinted = tintOf(r, g, b, tableR, tableG, tableB, shade) / (limits.tint + 0.08 * Math.max(0, 1 - shade));
    const brighter = (shade - 1) / (limits.brighter + 8 / (tableLevel + 1));
    const darker = 1 + 4 * (DEEPEST_SHADOW - shade - 12 / (tableLevel + 1));
    const excess = Math.max(tinted, brighter, darker);
    return excess > 0.7 ? (255 * Math.min(1, (excess - 0.7) / 0.6)) | 0 : 0;
  }
}

/** The local median where the picture is plain around it; under a dense pile, what the surroundings suggest. */
function roughTable(coarse: Mat): Buffer {
  const { rows, cols } = coarse;
  const seen = coarse.getData();
  const local = coarse.medianBlur(LOCAL_WINDOW_PX).getData();
  const offsets = new Uint8Array(rows * cols);
  for (let at = 0; at < seen.length; at++) {
    const pixel = Math.floor(at / 3);
    offsets[pixel] = Math.max(offsets[pixel]!, Math.abs(seen[at]! - local[at]!));
  }
  const tolerance = 6 + 3 * offsets.toSorted()[offsets.length >> 1]!;
  const isPlain = new cv.Mat(Buffer.from(offsets.buffer), rows, cols, cv.CV_8UC1).threshold(
    tolerance - 1,
    255,
    cv.THRESH_BINARY_INV,
  );
  const window = new cv.Size(LOCAL_WINDOW_PX, LOCAL_WINDOW_PX);
  const plainness = isPlain.blur(window).getData();

  // Thick pencils side by side are plain too, but they fill less than half of a window four times as wide.
  const wideMedian = coarse
    .resize((rows + 3) >> 2, (cols + 3) >> 2, 0, 0, cv.INTER_NEAREST)
    .medianBlur(LOCAL_WINDOW_PX)
    .resize(rows, cols, 0, 0, cv.INTER_NEAREST)
    .getData();
  for (let at = 0; at < rows * cols; at++) if (isPlainlyNot(local, wideMedian, 3 * at, 2)) plainness[at] = 0;

  const weighted = new Float32Array(4 * rows * cols);
  for (let at = 0; at < rows * cols; at++) {
    const weight = plainness[at]! > PLAIN ? 1 : 1e-5;
    for (let channel = 0; channel < 3; channel++) weighted[4 * at + channel] = weight * local[3 * at + channel]!;
    weighted[4 * at + 3] = weight;
  }
  const wide = new cv.Size(3 * LOCAL_WINDOW_PX, 3 * LOCAL_WINDOW_PX);
  const spread = floatsOf(new cv.Mat(Buffer.from(weighted.buffer), rows, cols, cv.CV_32FC4).blur(wide).blur(wide));
  for (let at = 0; at < rows * cols; at++) {
    if (plainness[at]! > PLAIN) continue;
    for (let channel = 0; channel < 3; channel++)
      local[3 * at + channel] = spread[4 * at + channel]! / spread[4 * at + 3]!;
  }
  return local;
}

/** The local median again, once all that is plainly not table has been painted over. */
function withoutSticks(coarse: Mat, rough: Buffer): Mat {
  const seen = coarse.getData();
  for (let at = 0; at < seen.length; at += 3) {
    if (isPlainlyNot(seen, rough, at, 1))
      for (let channel = at; channel < at + 3; channel++) seen[channel] = rough[channel]!;
  }
  return new cv.Mat(seen, coarse.rows, coarse.cols, cv.CV_8UC3).medianBlur(LOCAL_WINDOW_PX);
}

function isPlainlyNot(seen: Buffer, table: Buffer, at: number, times: number): boolean {
  const shade = shadeOf(seen[at]!, seen[at + 1]!, seen[at + 2]!, table[at]!, table[at + 1]!, table[at + 2]!);
  const tint = tintOf(seen[at]!, seen[at + 1]!, seen[at + 2]!, table[at]!, table[at + 1]!, table[at + 2]!, shade);
  return tint > (1 + times) * MIN_TINT || shade < 0.75 ** times || shade > 1.3 ** times;
}

function floatsOf(mat: Mat): Float32Array {
  const { buffer, byteOffset, length } = mat.getData();
  return new Float32Array(buffer, byteOffset, length / Float32Array.BYTES_PER_ELEMENT);
}

/** How much the table itself varies. Most of a picture is table, so medians measure it. */
function limitsOf(seen: Buffer, table: Buffer): Limits {
  const tints: number[] = [];
  const shades: number[] = [];
  for (let at = 0; at < seen.length; at += 3 * 17) {
    const pair = [seen[at]!, seen[at + 1]!, seen[at + 2]!, table[at]!, table[at + 1]!, table[at + 2]!] as const;
    const shade = shadeOf(...pair);
    tints.push(tintOf(...pair, shade));
    shades.push(Math.abs(shade - 1));
  }
  return { tint: Math.max(MIN_TINT, 4 * median(tints)), brighter: Math.max(MIN_BRIGHTER, 3.5 * median(shades)) };
}
