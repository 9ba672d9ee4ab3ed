import { fitHomography, type Mapping } from '../../../contracts/messages/geometry.ts';
import { distanceToLine } from '../../../lib/geometry/polygons.ts';
import { minus } from '../../../lib/geometry/vectors.ts';
import type { Sheet } from '../../../lib/imaging/figures/sheet.ts';
import { distance, Failure, type Point, range } from '../kit/index.ts';
import { disc, stroke } from '../kit/see.ts';
import type { Hints } from '../schemas/scene.ts';
import { anotherPuzzle } from '../see/doubts.ts';
import { type FigureReader, turnOf } from '../see/figures/figure-reader.ts';
import { type Drawing, drawingOn, squaresOn } from './drawing.ts';
import { dotsOfPoints, inkBetween, INKED, pairsOf } from './links.ts';
import { circleOf, type Link, parseId, parsePlaces, printId, printPlaces, sideFor } from './rules.ts';

/** Shares of the side: how far points that have not moved seem from the circle, by the paper and by themselves. */
const OFF_CIRCLE = { byPaper: 0.1, byPoints: 0.005 };
/** Of the ink between the points, the share that may belong to no line. */
const MOST_STRAY_INK = 0.02;

export default {
  read(sheet, hints) {
    const found = sheet.hasBlue && drawingOn(sheet);
    if (!found) return undefined;
    const { toPicture, places, dots } = framed(found, hints);
    const drawing = { ...found, dots };
    const ink = inkBetween(sheet, drawing);
    if (!ink) return undefined;
    const inkOn = ([a, b]: Link) => ink[a]![b]!;
    const [count, side] = [dots.length, sideFor(dots.length)];
    const links = pairsOf(count).filter((link) => !(inkOn(link) < INKED.maybe));
    const isSure = (link: Link) => inkOn(link) > INKED.surely;
    const sure = links.filter(isSure).length;
    if (sure < Math.max(count - 1, links.length / 2) || sure > 3 * count) return undefined;
    if (strayInk(sheet, drawing, links) > MOST_STRAY_INK) return undefined;

    const figure = { width: side, height: side, toPicture, confidence: 1 };

    if (hints.id) {
      const puzzle = parseId(hints.id);
      const order = puzzle.count === count && dotsOfPoints(puzzle, ink, isSure);
      if (!order) throw anotherPuzzle();
      const isFresh = !places && order.every((dot, point) => dot === point);
      const marks = isFresh ? undefined : printPlaces(order.map((dot) => (places ?? circleOf(count))[dot]!));
      return { ...figure, id: printId(puzzle), marks };
    }
    if (!links.every(isSure)) {
      const cure = places ? 'Move the points off the lines that pass them, or take' : 'Take';
      throw new Failure(
        'unsure',
        `Cannot be sure which of Untangle's points are joined. ${cure} the picture from nearer.`,
      );
    }
    return { ...figure, id: printId({ count, links }), marks: places && printPlaces(places) };
  },

  drawAnswers(solution, id) {
    const puzzle = parseId(id);
    const places = parsePlaces(puzzle, solution);
    return [
      ...puzzle.links.map(([a, b]) => ({ at: places[a]!, svg: stroke(minus(places[b]!, places[a]!), 0.04) })),
      ...places.map((at) => ({ at, svg: `<g transform="scale(0.4)">${disc()}</g>` })),
    ];
  },
} satisfies FigureReader;

/** The dots clockwise from the top, and their `places` unless they are still on their circle. */
function framed({ dots, paper }: Drawing, hints: Hints): { toPicture: Mapping; dots: Point[]; places?: Point[] } {
  const [side, circle] = [sideFor(dots.length), circleOf(dots.length)];
  const middle: Point = [side / 2, side / 2];
  const turns = squaresOn(paper, side)
    .sort(([a], [b]) => turnOf(a, middle, hints) - turnOf(b, middle, hints))
    .map(([toPicture, fromPicture]) => {
      const bearingOf = (dot: Point) => {
        const [x, y] = minus(fromPicture(dot), middle);
        return (Math.atan2(x, -y) / (2 * Math.PI) + 1 + 0.5 / dots.length) % 1;
      };
      const inOrder = dots.toSorted((a, b) => bearingOf(a) - bearingOf(b));
      const places = inOrder.map(fromPicture);
      const [x, y] = minus(places[0]!, middle);
      // The first point is exactly at the top, which tells a quarter turn from a shift by some points.
      return { toPicture, dots: inOrder, places, isOnTop: Math.abs(Math.atan2(x, -y)) < 0.8 / dots.length };
    });
  const isOnCircle = (places: Point[], share: number) =>
    places.every((at, point) => distance(at, circle[point]!) < share * side);
  const fresh = turns.find(({ places, isOnTop }) => isOnTop && isOnCircle(places, OFF_CIRCLE.byPaper));
  if (!fresh || !isOnCircle(fresh.dots.map(fitHomography(fresh.dots, circle)), OFF_CIRCLE.byPoints)) return turns[0]!;
  return { toPicture: fitHomography(circle, fresh.dots), dots: fresh.dots };
}

/** The share of the ink among the points that lies on none of the lines. */
function strayInk(sheet: Sheet, { dots, radiusPx }: Drawing, links: Link[]): number {
  const probes = pairsOf(dots.length).flatMap(([a, b]) =>
    range(7, 1).map(
      (eighth): Point =>
        [0, 1].map((axis) => dots[a]![axis]! + ((dots[b]![axis]! - dots[a]![axis]!) * eighth) / 8) as Point,
    ),
  );
  const clear = probes.filter((at) => links.every(([a, b]) => distanceToLine(at, [dots[a]!, dots[b]!]) > radiusPx + 3));
  return clear.filter((at) => sheet.darknessAt(at) > 0.15).length / (clear.length || 1);
}
