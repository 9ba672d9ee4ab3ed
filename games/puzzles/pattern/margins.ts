// Where the numbers stand beside the grid. The app sets them as running text, so only their ink can tell.
import { median } from '../../../lib/geometry/statistics.ts';
import type { Grid } from '../../../lib/imaging/grid/grid.ts';
import { type Box, range } from '../kit/index.ts';

const CELL_PX = 32;
/** In cells: the way from the grid that is clear of its frame, and the gap that ends a line's numbers. */
const [CLEAR, WIDEST_GAP] = [0.25, 1.2];

/** From the grid outwards, in cells. */
type Span = [near: number, far: number];
const lengthOf = ([near, far]: Span) => far - near;

/** A box for each number of each column and then each row, from the grid outwards. */
export function numbersBeside(grid: Grid): Box[][] {
  const [columns, rows] = [inkAlong(grid, 'columns'), inkAlong(grid, 'rows')];
  const tall = median([0.5, ...columns.flat().map(lengthOf)]);
  const inColumns = columns.map((spans, x) =>
    upToStrange(spans, 4 * tall)
      .flatMap((span) => parted(span, tall))
      .map(([near, far]) => {
        const middle = -(near + far) / 2;
        return {
          left: x,
          right: x + 1,
          top: middle - 0.5 * Math.min(0.82, 1.7 * tall),
          bottom: middle + 0.5 * Math.min(0.82, 1.7 * tall),
        };
      }),
  );
  const inRows = rows.map((spans, y) =>
    joined(upToStrange(spans, 2.4 * tall), tall).map(([near, far], at, all) => {
      const gap = Math.min(near - (all[at - 1]?.[1] ?? 0), (all[at + 1]?.[0] ?? Infinity) - far);
      const spare = Math.min(0.9 * gap, Math.max(0.25 * tall, (2 * tall - far + near) / 2));
      const half = Math.min(0.41, 0.85 * tall);
      return { left: -far - spare, right: -near + spare, top: y + 0.5 - half, bottom: y + 0.5 + half };
    }),
  );
  return [...inColumns, ...inRows];
}

/** What is longer than any number is the edge of the screen, or of the app. */
function upToStrange(spans: Span[], longest: number): Span[] {
  const end = spans.findIndex(
    (span, at) => lengthOf(span) > longest || span[0] - (spans[at - 1]?.[1] ?? 0) > WIDEST_GAP,
  );
  return end === -1 ? spans : spans.slice(0, end);
}

/** The numbers of a crowded column touch. */
function parted([near, far]: Span, tall: number): Span[] {
  const count = Math.round((far - near) / (1.05 * tall));
  return range(count).map((at) => [near + ((far - near) * at) / count, near + ((far - near) * (at + 1)) / count]);
}

/** Two digits of one number stand closer than two numbers, though a 1 leaves a wide gap. */
function joined(digits: Span[], tall: number): Span[] {
  const numbers: Span[] = [];
  for (const [near, far] of digits) {
    const last = numbers.at(-1);
    const isClose = last && (near - last[1] < 0.3 * tall || (near + far - last[0] - last[1]) / 2 < tall);
    if (isClose && far - last[0] < 2.1 * tall) last[1] = far;
    else numbers.push([near, far]);
  }
  return numbers;
}

function inkAlong(grid: Grid, lines: 'columns' | 'rows'): Span[][] {
  const [count, length] = lines === 'columns' ? [grid.width, grid.height] : [grid.height, grid.width];
  const depth = Math.floor(length / 5) + 4;
  const [alongPx, depthPx] = [count * CELL_PX, depth * CELL_PX];
  const rgb = (
    lines === 'columns'
      ? grid.view({ left: 0, right: count, top: -depth - CLEAR, bottom: -CLEAR }, alongPx, depthPx)
      : grid.view({ left: -depth - CLEAR, right: -CLEAR, top: 0, bottom: count }, depthPx, alongPx)
  ).getData();
  const [perAlong, perOut] = lines === 'columns' ? [3, -3 * alongPx] : [3 * depthPx, -3];
  const profiles = range(count).map((line) => {
    const first = (line * CELL_PX + 2) * perAlong - (depthPx - 1) * perOut;
    const profile = Array<number>(depthPx).fill(0);
    // Red print shows in the green of light paper, and in the red of dark paper.
    for (const channel of [first, first + 1]) {
      const paper = median(
        range(4 * CELL_PX).map((at) => rgb[channel + (at >> 1) * perOut + ((11 * at) % (CELL_PX - 4)) * perAlong]!),
      );
      for (let out = 0; out < depthPx; out++) {
        for (let along = 0; along < CELL_PX - 4; along++) {
          profile[out] = Math.max(profile[out]!, Math.abs(rgb[channel + out * perOut + along * perAlong]! - paper));
        }
      }
    }
    return profile;
  });
  const contrasts = profiles.map((profile) => Math.max(...profile.slice(0, 1.25 * CELL_PX)));
  const least = Math.max(12, 0.3 * median(contrasts));
  return profiles.map((profile, line) => {
    const spans: Span[] = [];
    profile.forEach((ink, out) => {
      if (ink < Math.max(least, 0.5 * contrasts[line]!)) return;
      const near = CLEAR + out / CELL_PX;
      if (spans.at(-1)?.[1] === near) spans.at(-1)![1] += 1 / CELL_PX;
      else spans.push([near, near + 1 / CELL_PX]);
    });
    return spans;
  });
}
