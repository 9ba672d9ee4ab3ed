import type { Point } from '../../../../contracts/messages/geometry.ts';
import { BED_MARKERS, type BedMarker, MARKER_DIAMETER_MM } from '../../../../contracts/rig/camera-model.ts';
import { MARKER_SQUARE_MM } from '../../../../lib/geometry/bed-markers.ts';
import { printPoint } from '../../rules/board.ts';
import { type Layout, offsetOf, printOf, SHEET_INKS } from '../../rules/layout.ts';
import { type Area, areaAround, bar, cross, type Ink, type Shape } from './drawing.ts';
import type { Poster } from './pages.ts';

const WHITE: Ink = [255, 255, 255];
const MARKER_INKS: Record<BedMarker, Ink> = { blue: [20, 70, 200], green: [16, 140, 60] };
/** Faint, so that the camera takes a row of coordinates for neither a line nor stones. */
const LABEL_INK: Ink = [164, 140, 84];

export function boardPoster(layout: Layout, withMarkers: boolean): Poster {
  const { size, stoneMm, bedMm, centre, tray, markers } = layout;
  const { lines, stars, lineMm, starMm, paperMm } = printOf(layout);
  const onBed = ([x, y]: Point): Point => [centre[0] + x, centre[1] + y];
  const lengthMm = 2 * lines.at(-1)! + lineMm;
  const paper = areaAround(centre, paperMm);
  const colours = withMarkers ? BED_MARKERS : [];
  const shapes: Shape[] = [
    { type: 'box', area: paper, ink: SHEET_INKS.paper },
    ...lines.flatMap((at) => [
      bar(onBed([at, 0]), lineMm, lengthMm, SHEET_INKS.lines),
      bar(onBed([0, at]), lengthMm, lineMm, SHEET_INKS.lines),
    ]),
    ...stars.map((star): Shape => ({ type: 'disc', centre: onBed(star), diameterMm: starMm, ink: SHEET_INKS.lines })),
    ...coordinates(layout, onBed),
    { type: 'box', area: tray, ink: SHEET_INKS.tray },
    ...colours.flatMap((colour): Shape[] => [
      bar(markers[colour], MARKER_SQUARE_MM, MARKER_SQUARE_MM, WHITE),
      { type: 'disc', centre: markers[colour], diameterMm: MARKER_DIAMETER_MM, ink: MARKER_INKS[colour] },
      ...cross(markers[colour], 4, WHITE),
    ]),
  ];
  // A marker's white border needs no ink, so it may lie in the page's margin.
  const inked = [paper, tray, ...colours.map((colour) => areaAround(markers[colour], MARKER_DIAMETER_MM))];
  const span = (axis: keyof Area): Point => {
    const ends = inked.flatMap((area) => area[axis]);
    return [Math.min(...ends), Math.max(...ends)];
  };
  return {
    title: `Tablehand: ${size}x${size}, for ${stoneMm} mm stones on a ${bedMm.join('x')} mm bed. ${placing(layout)}`,
    shapes,
    bounds: { xMm: span('xMm'), yMm: span('yMm') },
    bestSeamMm: tray.yMm[0],
  };
}

export const placing = ({ tray }: Layout): string =>
  `The tray's front left corner belongs at X ${tray.xMm[0]}, Y ${tray.yMm[0]}.`;

/** Letters along the front and numbers down the left, clear of the stones. */
function coordinates(layout: Layout, onBed: (offset: Point) => Point): Shape[] {
  const sizeMm = 0.26 * layout.pitchMm;
  const label = (text: string, column: number, row: number): Shape => {
    const [x, y] = onBed(offsetOf(layout, { column, row }));
    return { type: 'text', text, at: [x - 0.28 * sizeMm * text.length, y - 0.33 * sizeMm], sizeMm, ink: LABEL_INK };
  };
  const outside = -0.71;
  return Array.from({ length: layout.size }, (_, index) => [
    label(printPoint({ column: index, row: 0 })[0]!, index, outside),
    label(String(index + 1), outside, index),
  ]).flat();
}
