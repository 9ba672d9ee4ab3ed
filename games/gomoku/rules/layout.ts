// Where a board, its tray and the markers lie on a bed, in table millimetres: for printing, and for the simulator.
import { Failure } from '../../../contracts/messages/failure.ts';
import { type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { BedMarker } from '../../../contracts/rig/camera-model.ts';
import type { PlayArea } from '../../../contracts/rig/rig.ts';
import { bedMarkersOn, MARKER_SQUARE_MM } from '../../../lib/geometry/bed-markers.ts';
import type { Point as BoardPoint } from './board.ts';

/** In stone diameters. What is left between neighbours takes up a person's imprecision. */
const PITCH = 1.15;
const USUAL_STONE_MM = 12;
/** A suction cup seals on nothing smaller. */
export const MIN_STONE_MM = 6;
export const MAX_STONE_MM = 25;
const SIZE_STEP_MM = 0.5;
const TRAY = { fromSideMm: 15, fromBackMm: 10, depthInStones: 3.5 };
/** Between the back row's stones and the tray. Every move crosses it twice. */
const TRAY_GAP_MM = 4;
const EDGE_MM = 3;

/** Neither a marker's colour nor a hand's, and both black and white stones stand out on them. */
export const SHEET_INKS = { paper: [222, 196, 126], lines: [44, 38, 30], tray: [138, 142, 150] } satisfies Record<
  string,
  [number, number, number]
>;

export interface LayoutRequest {
  size: number;
  bedMm: Point;
  /** By default 12 mm, or the largest that fits. */
  stoneMm?: number;
  inSquares?: boolean;
}

export interface Layout extends Required<LayoutRequest> {
  pitchMm: number;
  /** Of the board. */
  centre: Point;
  tray: PlayArea;
  /** In place of the tray: where a stone always waits. */
  feed: Point;
  markers: Record<BedMarker, Point>;
}

export function layOut({ size, bedMm, stoneMm, inSquares = false }: LayoutRequest): Layout {
  const withStones = (diameterMm: number) => arrange({ size, bedMm, stoneMm: diameterMm, inSquares });
  const wanted = withStones(stoneMm ?? USUAL_STONE_MM);
  if (fits(wanted)) return wanted;

  let largestMm = Math.floor(wanted.stoneMm / SIZE_STEP_MM) * SIZE_STEP_MM;
  while (largestMm >= MIN_STONE_MM && !fits(withStones(largestMm))) largestMm -= SIZE_STEP_MM;
  const refusal = `A ${size}x${size} board and its tray do not fit a ${bedMm.join('x')} mm bed`;
  if (largestMm < MIN_STONE_MM) {
    throw new Failure('out-of-reach', `${refusal}, even with ${MIN_STONE_MM} mm stones; choose a smaller board.`);
  }
  if (stoneMm === undefined) return withStones(largestMm);
  throw new Failure('out-of-reach', `${refusal} with ${stoneMm} mm stones; the largest that fit are ${largestMm} mm.`);
}

/** Of most lens-shaped stones. */
export const usualHeightOf = (stoneMm = USUAL_STONE_MM): number => rounded(0.4 * stoneMm, 1);

export function trayOn([widthMm, depthMm]: Point, stoneMm = USUAL_STONE_MM): PlayArea {
  const back = depthMm - TRAY.fromBackMm;
  const front = back - Math.ceil(TRAY.depthInStones * Math.max(stoneMm, USUAL_STONE_MM));
  return { xMm: [TRAY.fromSideMm, widthMm - TRAY.fromSideMm], yMm: [front, back] };
}

function arrange(request: Required<LayoutRequest>): Layout {
  const { size, bedMm, stoneMm } = request;
  const [widthMm] = bedMm;
  const pitchMm = rounded(PITCH * stoneMm, 2);
  const tray = trayOn(bedMm, stoneMm);
  const [front] = tray.yMm;
  return {
    ...request,
    pitchMm,
    centre: [widthMm / 2, front - TRAY_GAP_MM - stoneMm / 2 - ((size - 1) * pitchMm) / 2],
    tray,
    // To one side, where a head that waits over the middle does not hide it.
    feed: [widthMm / 2 - 30, front + USUAL_STONE_MM],
    markers: bedMarkersOn(bedMm),
  };
}

function fits({ size, stoneMm, pitchMm, centre: [x, y], markers }: Layout): boolean {
  const reachMm = ((size - 1) * pitchMm + stoneMm) / 2;
  const isClearOf = (marker: Point) =>
    Math.max(Math.abs(marker[0] - x), Math.abs(marker[1] - y)) >= reachMm + MARKER_SQUARE_MM / 2;
  return Math.min(x, y) - reachMm >= EDGE_MM && Object.values(markers).every(isClearOf);
}

/** From the board's centre. */
export const offsetOf = ({ size, pitchMm }: Layout, { column, row }: BoardPoint): Point => [
  (column - (size - 1) / 2) * pitchMm,
  (row - (size - 1) / 2) * pitchMm,
];

/** What is printed on the board, from its centre. The lines run both ways. */
export function printOf(layout: Layout) {
  const { size, pitchMm, inSquares } = layout;
  const count = inSquares ? size + 1 : size;
  const lines = Array.from({ length: count }, (_, line) => (line - (count - 1) / 2) * pitchMm);
  const star = lines.at(count > 12 ? -4 : -3)!;
  const corners = [-star, star].flatMap((x) => [-star, star].map((y): Point => [x, y]));
  const stars: Point[] = inSquares || size < 9 ? [] : [...corners, ...(size % 2 === 1 ? [[0, 0] as Point] : [])];
  return { lines, stars, lineMm: 0.4, starMm: 0.16 * pitchMm, paperMm: (size + 0.8) * pitchMm };
}
