// From a patch of Penrose tiles back to a window that shows it. Every patch recurs, so it need not be the one that was dealt.
import { centroid, rotate } from '../../../../contracts/messages/geometry.ts';
import { boundsOf } from '../../../../lib/geometry/polygons.ts';
import { minus, plus } from '../../../../lib/geometry/vectors.ts';
import { Nearby } from '../../../../lib/imaging/grid/nearby.ts';
import { type Point, range } from '../../kit/index.ts';
import { halfOf, patchIn, PENROSE_TILE, reachOf, type Splitting, tilesNear, type Window } from './penrose.ts';

type Size = Pick<Window, 'columns' | 'rows'>;

/** That in the app's menu. */
export const USUAL_SIDE = 10;
const TENTH = Math.PI / 5;
/** Corners are rounded. */
const SLIP = 4;
/** In tiles: a window is up to this much larger than its patch. */
const MOST_SLACK = 2.5;
/** The places that are tried within that slack, from its middle outwards. */
const SHARES = [0.5, 0.25, 0.75, 0.05, 0.95];
const MOST_SIZES = 4;

let latest: { key: string; tiles: Point[][] } | undefined;

/** All that a window of this size can show. */
export function allTiles(kind: Splitting, { columns, rows }: Size): Point[][] {
  const [key, whole] = [[kind.side, columns, rows].join(), { columns, rows, middle: [0, 0] as Point, tenths: 0 }];
  if (latest?.key !== key)
    latest = { key, tiles: tilesNear(kind, whole, reachOf(kind, whole) + Math.hypot(...halfOf(whole))) };
  return latest.tiles;
}

/** One for each way up in which the patch can be shown, with `count` tiles in all, of the likeliest size that has any. */
export function* windowsOn(kind: Splitting, patch: Point[][], count: number): Generator<Window> {
  const spans = range(10).map((turn) => {
    const [least, most] = boundsOf(patch.flat().map((corner) => rotate(corner, turn * TENTH)));
    return { turn, least, most, tiles: minus(most, least).map((span) => (span - SLIP) / PENROSE_TILE) as Point };
  });
  // A patch fills its window best when it is upright, or upside down.
  spans.sort((a, b) => a.tiles[0] * a.tiles[1] - b.tiles[0] * b.tiles[1]);
  const [across, down] = spans[0]!.tiles.map((tiles) => Math.max(3, Math.ceil(tiles))) as Point;
  const sizes: Point[] = [
    [USUAL_SIDE, USUAL_SIDE],
    ...range(MOST_SIZES).map((at): Point => [across + (at % 2), down + (at >> 1)]),
  ];
  for (const [columns, rows] of sizes) {
    const size = { columns, rows };
    const fitting = spans.filter(({ tiles }) =>
      minus([columns, rows], tiles).every((slack) => slack >= 0 && slack < MOST_SLACK),
    );
    const places = fitting.length > 0 ? placesOf(patch, allTiles(kind, size)) : [];
    let isFound = false;
    for (const { turn, least, most } of fitting) {
      const half = halfOf(size);
      const slack = minus(plus(half, half), minus(most, least));
      for (const { shift, tenths: own } of places) {
        // The app turns the whole tiling anticlockwise.
        const tenths = (own - turn + 10) % 10;
        const lowest = plus(minus(most, half), rotate(shift, -tenths * TENTH));
        const windows = SHARES.flatMap((x) =>
          SHARES.map((y) => ({
            ...size,
            tenths,
            middle: plus(lowest, [x * slack[0], y * slack[1]]).map(Math.round) as Point,
          })),
        );
        const tiles = tilesNear(kind, windows[0]!, Math.hypot(...half) + Math.hypot(...slack));
        const window = windows.find(
          (one) => Math.hypot(...one.middle) <= reachOf(kind, one) && patchIn(one, tiles).length === count,
        );
        if (!window) continue;
        isFound = true;
        yield window;
        break;
      }
    }
    if (isFound) return;
  }
}

/** Each turn and shift that lays a patch on some of the tiles. */
function placesOf(patch: Point[][], tiles: Point[][]): { shift: Point; tenths: number }[] {
  const centres = tiles.map(centroid);
  const nearby = new Nearby(centres, PENROSE_TILE / 2);
  return range(10).flatMap((tenths) => {
    const [first, ...others] = patch.map((tile) => rotate(centroid(tile), tenths * TENTH));
    return centres
      .map((centre) => ({ shift: minus(centre, first!), tenths }))
      .filter(({ shift }) => others.every((centre) => nearby.within(plus(centre, shift), SLIP).length > 0));
  });
}
