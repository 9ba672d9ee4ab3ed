// How thick the sticks of a picture are, from cuts across the long, straight parts of what lies on the table.
import { mean, median, range } from '../../../../lib/geometry/statistics.ts';

const DIRECTIONS = 16;
const BEARINGS = range(DIRECTIONS)
  .map((turn) => (turn * Math.PI) / DIRECTIONS)
  .map((angle) => ({ dx: Math.cos(angle), dy: Math.sin(angle) }));
const SAMPLES = 300;
const MIN_SAMPLES = 5;
const SINGLES = 0.25;
/** In widths. A well used pencil is longer than this, and two new ones side by side are not. */
const STUBBY = 14;
/** In widths. A new pencil is shorter than this, and a pick-up stick is longer. */
export const STOUT = 30;
/** Of the brightness on either side, what is left between two sticks that touch. */
const CREASE = { faint: 0.93, plain: 0.86 };
/** A share of the picture. */
const MARGIN = 0.03;
/** In widths, along a stick: where else its outline is looked at. */
const STATIONS = [-1.5, -1, -0.5, 0, 0.5, 1, 1.5];

export interface Silhouette {
  foreground: Uint8Array;
  rgb: Buffer;
  width: number;
  height: number;
}

export interface Build {
  widthPx: number;
  isStout: boolean;
}

/** Its middle, and the direction across the stick. */
interface Cut {
  x: number;
  y: number;
  nx: number;
  ny: number;
  width: number;
}

/** The build of one stick, even if all lie side by side; undefined if nothing is long and straight. */
export function commonBuild(picture: Silhouette): Build | undefined {
  const raised = raisedIn(picture.foreground);
  const all: Cut[] = [];
  for (let index = 0; index < raised.length; index += Math.ceil(raised.length / SAMPLES)) {
    const at = raised[index]!;
    const narrowest = narrowestAt(picture, at % picture.width, Math.floor(at / picture.width));
    const cut = narrowest && squared(picture, narrowest);
    if (cut && !isAtEdge(picture, cut)) all.push(cut);
  }
  const cuts = all.filter((cut) => isEven(picture, cut));
  const alike = (width: number, among = cuts) =>
    among.filter((cut) => cut.width > 0.8 * width && cut.width < 1.25 * width);
  // A wide stick has more pixels for its length, and so do two side by side.
  const support = (group: Cut[]) => group.reduce((sum, { width }) => sum + 1 / Math.sqrt(width), 0);
  const commonest = [...new Set(cuts.map(({ width }) => width))]
    .map((width) => alike(width))
    .reduce((best, group) => (support(group) > support(best) ? group : best), []);
  if (commonest.length < MIN_SAMPLES) return undefined;

  const width = median(commonest.map((cut) => cut.width));
  const some = commonest.filter((_, at) => at % Math.ceil(commonest.length / 24) === 0);
  const length = median(some.map((cut) => lengthThrough(picture, cut)));
  // Slender sticks taper, so their even parts alone would make them out too wide.
  const buildOf = (widthPx: number): Build => {
    if (length < STOUT * widthPx) return { widthPx, isStout: true };
    const singles = alike(widthPx, all).map((cut) => cut.width);
    return { widthPx: singles.length >= MIN_SAMPLES ? median(singles) : widthPx, isStout: false };
  };
  // A stripe on a pencil looks like a crease, so a bundle must also be stubby, or have single sticks about it.
  for (const count of [4, 3, 2]) {
    const crease = median(some.map((cut) => creasesOf(picture, cut, count)));
    if (crease > CREASE.faint) continue;
    const singles = alike(width / count);
    if (singles.length >= MIN_SAMPLES && support(singles) > SINGLES * support(commonest))
      return buildOf(median(singles.map((cut) => cut.width)));
    if (crease < CREASE.plain && length < (2 * STUBBY * width) / count) return buildOf(width / count);
  }
  return buildOf(width);
}

const indexOf = ({ width, height }: Silhouette, x: number, y: number) =>
  x >= 0 && y >= 0 && x < width - 1 && y < height - 1 ? ((y + 0.5) | 0) * width + ((x + 0.5) | 0) : -1;

function isOn(picture: Silhouette, x: number, y: number): boolean {
  const at = indexOf(picture, x, y);
  return at >= 0 && picture.foreground[at]! > 127;
}

/** How far the foreground goes on, over holes no longer than `gap`, such as print of the table's colour. */
function run(picture: Silhouette, x: number, y: number, dx: number, dy: number, limit: number, gap = 0): number {
  const step = Math.max(0.5, gap / 2);
  let reached = 0;
  for (let length = step; length < limit + step && length <= reached + step + gap; length += step) {
    if (isOn(picture, x + length * dx, y + length * dy)) reached = length;
  }
  return reached + step / 2;
}

function narrowestAt(picture: Silhouette, x: number, y: number): Cut | undefined {
  let narrowest: Cut | undefined;
  let limit = Math.max(picture.width, picture.height) / 8;
  for (const { dx, dy } of BEARINGS) {
    const ahead = run(picture, x, y, dx, dy, limit);
    const width = ahead + run(picture, x, y, -dx, -dy, limit - ahead + 0.5);
    if (width >= limit) continue;
    narrowest = { x: x + (ahead - width / 2) * dx, y: y + (ahead - width / 2) * dy, nx: dx, ny: dy, width };
    limit = width;
  }
  return limit >= 1.5 ? narrowest : undefined;
}

/** The cut made square to its stick; undefined in a blob, or wherever else nothing is long. */
function squared(picture: Silhouette, { x, y, nx, ny, width }: Cut): Cut | undefined {
  const reach = Math.max(10, 2.3 * width);
  const slants = [-0.3, -0.15, 0, 0.15, 0.3].filter((slant) =>
    [1, -1].every(
      (way) => run(picture, x, y, way * (slant * nx - ny), way * (slant * ny + nx), reach, width / 2) >= reach,
    ),
  );
  if (slants.length === 0) return undefined;
  const turn = Math.atan2(ny, nx) - Math.atan(mean(slants));
  return { x, y, nx: Math.cos(turn), ny: Math.sin(turn), width };
}

/** Whether the sides are parallel about the cut, as they are not at a point. */
function isEven(picture: Silhouette, { x, y, nx, ny, width }: Cut): boolean {
  const widths = STATIONS.map((station) => {
    const [middleX, middleY] = [x - station * width * ny, y + station * width * nx];
    const side = (way: number) => run(picture, middleX, middleY, way * nx, way * ny, 2 * width, Math.max(1, width / 6));
    return side(1) + side(-1);
  });
  return widths.filter((other) => Math.abs(other - width) <= Math.max(1, 0.12 * width)).length >= 5;
}

/** Such as the table's edge, or a strip of floor beyond it. */
function isAtEdge(picture: Silhouette, { x, y, nx, ny, width }: Cut): boolean {
  const reach = Math.max(width, MARGIN * picture.width);
  return [-1, 1].some((way) => indexOf(picture, x + way * reach * nx, y + way * reach * ny) < 0);
}

/** Along the best of a few lines, since a cut is only roughly square. */
function lengthThrough(picture: Silhouette, { x, y, nx, ny, width }: Cut): number {
  const along = (slant: number, way: number) =>
    run(picture, x, y, way * (slant * nx - ny), way * (slant * ny + nx), 2 * STUBBY * width, width / 2);
  return Math.max(...[-0.08, -0.04, 0, 0.04, 0.08].map((slant) => along(slant, 1) + along(slant, -1)));
}

/** Were the cut through `count` sticks: the brightness of the faintest crease, over that of the duller stick beside it. */
function creasesOf(picture: Silhouette, { x, y, nx, ny, width }: Cut, count: number): number {
  const levelAt = (sticks: number) => {
    const across = (sticks / count - 0.5) * width;
    const levelOn = (along: number) => {
      const at = 3 * Math.max(0, indexOf(picture, x + across * nx - along * ny, y + across * ny + along * nx));
      return picture.rgb[at]! + picture.rgb[at + 1]! + picture.rgb[at + 2]! + 30;
    };
    return median([-0.3, 0, 0.3].map((widths) => levelOn(widths * width)));
  };
  const near = (middle: number) => [-0.2, -0.1, 0, 0.1, 0.2].map((by) => levelAt(middle + by));
  const brightest = range(count).map((stick) => Math.max(...near(stick + 0.5)));
  return Math.max(
    ...range(count - 1, 1).map((at) => Math.min(...near(at)) / Math.min(brightest[at - 1]!, brightest[at]!)),
  );
}

/** Every seventh of the pixels that are not table. */
function raisedIn(foreground: Uint8Array): number[] {
  const raised: number[] = [];
  for (let at = 0; at < foreground.length; at += 7) if (foreground[at]! > 127) raised.push(at);
  return raised;
}
