import type { Point } from '../../../../contracts/messages/geometry.ts';
import { median, range } from '../../../../lib/geometry/statistics.ts';
import type { Pixels } from '../../../../lib/imaging/pixels.ts';
import { linesAcross, widened } from './grow.ts';
import type { Lattice } from './lattice.ts';
import { endsOf, isInside, type Segment, segmentsIn, sight, squareSpan } from './lines.ts';
import { glanceAtPoints, isStone, shifted } from './points.ts';
import type { Span } from './top-view.ts';

/** What a segment says for a grid that includes it. */
const VOTES = { seen: 1, underStones: 0.3, besideStone: 0, covered: -0.3, missing: -1 };
/** A side is not the grid's last if this share of the lines runs on past it. */
const RUNNING_ON = 0.4;

/** The square of lines that the picture supports best, where stones may hide any of its sides. */
export function findExtent(pixels: Pixels, lattice: Lattice, seen: Span, lineCounts: number[]): Span | undefined {
  const area = widened(seen, 1);
  const points = linesAcross(area);
  const board = { left: 1, top: 1, right: seen.right - area.left, bottom: seen.bottom - area.top };
  const toPixel = shifted(lattice.toPixel, area.left, area.top);
  const readings = glanceAtPoints(pixels, { toPixel, points, inSquares: false, board });
  const indexOf = ([column, row]: Point) => (row - area.top) * points + column - area.left;

  const voteOf = (segment: Segment) => {
    if (lattice.isJoined(segment)) return VOTES.seen;
    const ends = endsOf(segment).map((end) => readings[indexOf(end)]);
    if (ends.some((end) => end?.content === 'foreign')) return VOTES.covered;
    return ends.every(isStone) ? VOTES.underStones : ends.some(isStone) ? VOTES.besideStone : VOTES.missing;
  };
  const votes = [0, 1].map(() => new Float32Array(points ** 2));
  for (const segment of segmentsIn(squareSpan(area.left, area.top, points))) {
    votes[segment.axis]![indexOf([segment.column, segment.row])] = voteOf(segment);
  }
  const [votesAcross, votesDown] = votes.map((ofAxis) => sumsOver(ofAxis, points));

  let best: Span | undefined;
  let mostVotes = 0;
  for (const lines of lineCounts.filter((count) => count <= points)) {
    for (const top of range(points - lines + 1)) {
      for (const left of range(points - lines + 1)) {
        const total = votesAcross!(left, top, lines - 1, lines) + votesDown!(left, top, lines, lines - 1);
        if (total > mostVotes) [best, mostVotes] = [squareSpan(area.left + left, area.top + top, lines), total];
      }
    }
  }
  return best;
}

/** Sums any rectangle of a square table at once. */
function sumsOver(values: Float32Array, side: number) {
  const sums = new Float32Array((side + 1) ** 2);
  const upTo = (column: number, row: number) => sums[row * (side + 1) + column]!;
  values.forEach((value, at) => {
    const [column, row] = [at % side, Math.floor(at / side)];
    sums[(row + 1) * (side + 1) + column + 1] =
      value + upTo(column + 1, row) + upTo(column, row + 1) - upTo(column, row);
  });
  return (left: number, top: number, width: number, height: number) =>
    upTo(left + width, top + height) - upTo(left, top + height) - upTo(left + width, top) + upTo(left, top);
}

/** Whether the lines go on past a side: then the grid is not square, or is cut off by the picture's edge. */
export function runsOn(pixels: Pixels, lattice: Lattice, { left, top, right, bottom }: Span): boolean {
  const lines = range(right - left + 1);
  const sides: { stub: number; at: (index: number) => Segment }[] = [
    { stub: 0.75, at: (index) => ({ column: left - 1, row: top + index, axis: 0 }) },
    { stub: 0.25, at: (index) => ({ column: right, row: top + index, axis: 0 }) },
    { stub: 0.75, at: (index) => ({ column: left + index, row: top - 1, axis: 1 }) },
    { stub: 0.25, at: (index) => ({ column: left + index, row: bottom, axis: 1 }) },
  ];
  const faintest = median(lattice.sightings.map(({ contrast }) => contrast)) / 2;
  return sides.some(({ stub, at }) => {
    const goingOn = lines.map(at).filter((segment) => {
      if (endsOf(segment).every((end) => isInside(pixels, lattice.toPixel(end)))) return lattice.shows(segment);
      return (sight(pixels, lattice.toPixel, segment, stub, 0.15)?.contrast ?? 0) > faintest;
    });
    return goingOn.length > RUNNING_ON * lines.length;
  });
}
