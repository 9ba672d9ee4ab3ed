import { type Quad, rectangle } from '../../../../contracts/messages/geometry.ts';
import type { Pixels } from '../../../../lib/imaging/pixels.ts';
import { MAX_SIZE } from '../../rules/board.ts';
import { Lattice } from './lattice.ts';
import { endsOf, segmentsIn, sight, squareSpan } from './lines.ts';
import type { Span } from './top-view.ts';

/** In lines. Past this a pattern is a floor or a cloth, and is not followed further. */
const MAX_SPAN = MAX_SIZE + 4;
/** How many lines ahead each round looks: further once the fit is firm, to get past stones. */
const REACHES = [0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3];
const FURTHEST = Math.max(...REACHES);

export const widened = ({ left, top, right, bottom }: Span, lines: number): Span => ({
  left: left - lines,
  top: top - lines,
  right: right + lines,
  bottom: bottom + lines,
});

export const linesAcross = ({ left, top, right, bottom }: Span): number => Math.max(right - left, bottom - top) + 1;

/** Follows the lines outwards from one square. `span` holds every crossing that was seen. */
export function growLattice(pixels: Pixels, square: Quad): { lattice: Lattice; span: Span } | undefined {
  const anchors = { places: rectangle(1, 1), pixels: square };
  let lattice = new Lattice(anchors);
  let span = squareSpan(0, 0, 2);
  const look = (reach: number, keep: boolean) => {
    const sought = segmentsIn(widened(span, reach)).filter((segment) => !keep || !lattice.shows(segment));
    const found = sought.flatMap((segment) => sight(pixels, lattice.toPixel, segment) ?? []);
    return new Lattice(anchors, [...(keep ? lattice.sightings : []), ...found]);
  };

  for (const reach of REACHES) {
    lattice = look(reach, reach > 1);
    const crossings = lattice.sightings.flatMap(endsOf).filter((end) => lattice.isCrossing(end));
    if (crossings.length === 0) return undefined;
    const [columns, rows] = [crossings.map(([column]) => column), crossings.map(([, row]) => row)];
    const before = span;
    span = {
      left: Math.min(...columns),
      top: Math.min(...rows),
      right: Math.max(...columns),
      bottom: Math.max(...rows),
    };
    const hasGrown =
      span.right - span.left + span.bottom - span.top > before.right - before.left + before.bottom - before.top;
    if (linesAcross(span) > MAX_SPAN || (!hasGrown && reach === FURTHEST)) break;
  }
  return { lattice: look(1, false), span };
}
