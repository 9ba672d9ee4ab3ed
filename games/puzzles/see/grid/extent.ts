import { clamp, type Point } from '../../../../contracts/messages/geometry.ts';
import { MAX_GRID_SIDE } from '../../../../contracts/pictures/grid-size.ts';
import { quantile, range } from '../../../../lib/geometry/statistics.ts';
import { type Cells, perGrid } from './cells.ts';
import { dotAt, hasBareDots, ridgeAt } from './ridges.ts';

const SEARCH_STEPS = 6;
/** A line counts if it is at least this clear, as a share of the grid's fainter lines. */
const MIN_SHARE = 0.3;
const MIN_CONTRAST = 0.008;
/** Enough even where most lines are thick, as between small cages. */
const CLEAR_CONTRAST = 0.07;

const measured = perGrid(() => new Map<number, number>());

/**
 * Adds the rows and columns into which the lines go on, and drops the outer ones that have none. A row may lack the
 * share `gaps` of its lines.
 */
export function fitExtent(cells: Cells, gaps: number): Cells {
  const spans: [Point, Point] = [
    [0, cells.width],
    [0, cells.height],
  ];
  const goesByDots = hasBareDots(cells);
  const known = measured(cells);
  const contrastAt = (point: Point) => {
    const key = point[0] + 1024 * point[1];
    if (!known.has(key))
      known.set(key, goesByDots ? dotAt(cells, point) : ridgeAt(cells, point, SEARCH_STEPS).contrast);
    return known.get(key)!;
  };
  /** Of the places in view on a line that lies at `offset` on an axis: its vertices, or the middles between them. */
  const contrasts = (axis: number, offset: number, between: boolean) => {
    const [first, end] = spans[1 - axis]!;
    const places = between ? range(end - first, first + 0.5) : range(end - first + 1, first);
    const points = places.map((place): Point => (axis ? [place, offset] : [offset, place]));
    const inView = points.filter((point) => cells.isInPicture(point));
    return inView.length < 0.6 * points.length ? [] : inView.map(contrastAt);
  };
  const samples = spans.flatMap(([, end], axis) =>
    [0.25, 0.5, 0.75].flatMap((share) => contrasts(axis, Math.floor(share * end) + (goesByDots ? 0 : 0.5), false)),
  );
  const least = clamp(MIN_SHARE * quantile(samples, 0.25), MIN_CONTRAST, goesByDots ? 1 : CLEAR_CONTRAST);

  /** Whether there is a strip of cells between a line and the next one inwards. */
  const isClosedAt = (axis: number, line: number, inwards: number) => {
    if (goesByDots) return quantile(contrasts(axis, line, false), gaps) > least;
    // A border that lies outside the picture is not held against a strip.
    const border = quantile(contrasts(axis, line, true), 0.5);
    if (border < least) return false;
    // Thin lines fade first where the picture is out of focus, so less is asked of them within a clear border.
    const asked = border > 3 * least ? Math.max(MIN_CONTRAST, least / 2) : least;
    return quantile(contrasts(axis, line + inwards / 2, false), gaps) > asked;
  };
  for (const axis of [0, 1, 0, 1]) {
    const span = spans[axis]!;
    for (const [end, inwards] of [1, -1].entries()) {
      while (span[1] - span[0] > 1 && !isClosedAt(axis, span[end]!, inwards)) span[end]! += inwards;
      while (span[1] - span[0] < MAX_GRID_SIDE && isClosedAt(axis, span[end]! - inwards, inwards))
        span[end]! -= inwards;
    }
  }
  const [[left, right], [top, bottom]] = spans;
  return cells.remapped({ width: right - left, height: bottom - top }, ([x, y]) => [x + left, y + top]);
}
