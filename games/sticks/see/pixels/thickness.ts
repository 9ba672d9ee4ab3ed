import { median, range } from '../../../../lib/geometry/statistics.ts';

const DIRECTIONS = 16;
const BEARINGS = range(DIRECTIONS)
  .map((turn) => (turn * Math.PI) / DIRECTIONS)
  .map((angle) => ({ dx: Math.cos(angle), dy: Math.sin(angle) }));
const SAMPLES = 300;
const MIN_SAMPLES = 6;
const SINGLES = 0.4;

/** The commonest width of the long, straight parts of the foreground; undefined if it has none. */
export function commonWidthPx(foreground: Uint8Array, width: number, height: number): number | undefined {
  const widest = Math.max(width, height) / 20;
  const isOn = (x: number, y: number) =>
    x >= 0 && y >= 0 && x < width - 1 && y < height - 1 && foreground[((y + 0.5) | 0) * width + ((x + 0.5) | 0)]! > 127;
  function run(x: number, y: number, dx: number, dy: number, limit: number): number {
    let length = 0.5;
    while (length < limit && isOn(x + length * dx, y + length * dy)) length += 0.5;
    return length - 0.25;
  }

  function widthAt(x: number, y: number): number | undefined {
    let shortest = { narrowest: widest, nx: 0, ny: 0, offset: 0 };
    for (const { dx, dy } of BEARINGS) {
      const ahead = run(x, y, dx, dy, shortest.narrowest);
      const behind = run(x, y, -dx, -dy, shortest.narrowest - ahead + 0.5);
      if (ahead + behind < shortest.narrowest)
        shortest = { narrowest: ahead + behind, nx: dx, ny: dy, offset: (ahead - behind) / 2 };
    }
    const { narrowest, nx, ny, offset } = shortest;
    if (narrowest >= widest || narrowest < 1.5) return undefined;
    const [centreX, centreY] = [x + offset * nx, y + offset * ny];
    const reach = Math.max(10, 3 * narrowest);
    const isLong = [-0.3, -0.15, 0, 0.15, 0.3].some((slant) =>
      [1, -1].every(
        (way) => run(centreX, centreY, way * (slant * nx - ny), way * (slant * ny + nx), reach) > reach - 1,
      ),
    );
    return isLong ? narrowest : undefined;
  }

  const raised = raisedIn(foreground);
  const widths: number[] = [];
  for (let index = 0; index < raised.length; index += Math.ceil(raised.length / SAMPLES)) {
    const at = raised[index]!;
    const found = widthAt(at % width, Math.floor(at / width));
    if (found) widths.push(found);
  }
  const alike = (one: number) => widths.filter((other) => other > 0.8 * one && other < 1.25 * one);
  // A wide stick has more pixels for its length, and so do two side by side.
  const support = (group: number[]) => group.reduce((sum, one) => sum + 1 / Math.sqrt(one), 0);
  const commonest = [...new Set(widths)]
    .map(alike)
    .reduce((best, group) => (support(group) > support(best) ? group : best), []);
  if (commonest.length < MIN_SAMPLES) return undefined;
  // Of the last few sticks of a pile, most may lie in pairs.
  const halves = alike(median(commonest) / 2);
  return median(halves.length >= MIN_SAMPLES && support(halves) > SINGLES * support(commonest) ? halves : commonest);
}

/** Every seventh of the pixels that are not table. */
function raisedIn(foreground: Uint8Array): number[] {
  const raised: number[] = [];
  for (let at = 0; at < foreground.length; at += 7) if (foreground[at]! > 127) raised.push(at);
  return raised;
}
