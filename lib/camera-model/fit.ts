import { Failure } from '../../contracts/messages/failure.ts';
import { type Point, rounded } from '../../contracts/messages/geometry.ts';
import {
  BED_MARKERS,
  type BedMarker,
  type CameraModel,
  type Residual,
  type Vector,
} from '../../contracts/rig/camera-model.ts';
import type { Stop, Touch } from '../../contracts/rig/measured.ts';
import { mean } from '../geometry/statistics.ts';
import { slackAfter } from '../head/odometer.ts';
import { Bundle, type Estimate, type Evidence, firstProjection } from './bundle.ts';
import { locate } from './locate.ts';
import { observe, requireEnough } from './observations.ts';
import { bend, project } from './projection.ts';

/** What ties the head's marker to the tool's tip: a touch on each bed marker, or an earlier calibration. */
export type Reference = { touches: Record<BedMarker, Touch> } | { earlier: CameraModel };

const USUAL_MARKER_HEIGHT_MM = 30;
const SIGHTING_PX = 0.12;
/** The first passes must allow for a machine that slips; the last knows how much this one does. */
const CAUTIOUS_SLIP = 0.006;
/** Less than this cannot be told from the camera's own errors. */
const NEGLIGIBLE_SLIP = 0.0015;
const SHORT_MOVE_MM = 8;
const MAX_RESIDUAL_MM = 2.5;
const MAX_MARKER_ERROR_MM = 1;

/** `grid` starts at a position that is known to be right. */
export async function fitCameraModel(
  grid: Stop[],
  reference: Reference,
  slides: [boolean, boolean],
): Promise<CameraModel> {
  const { model, markerErrorMm } = await fitted(grid, reference, slides);
  const isTrue = ({ residualMm }: CameraModel) => residualMm <= MAX_RESIDUAL_MM;
  if (isTrue(model) && markerErrorMm <= MAX_MARKER_ERROR_MM) return model;

  // A touch in the wrong place spoils the residual too, and must not be blamed on the belts.
  if ('touches' in reference) {
    const { blue, green } = reference.touches;
    const swapped = await fitted(grid, { touches: { blue: green, green: blue } }, slides);
    if (isTrue(swapped.model) && swapped.markerErrorMm <= MAX_MARKER_ERROR_MM) {
      const what = 'The tip touched the green marker when the blue one was asked for, and the blue one for the green.';
      throw new Failure('not-calibrated', what).withRemedy('teach-markers');
    }
  }
  if (isTrue(model) || ('touches' in reference && isTrue((await fitted(grid, reference, slides, [])).model))) {
    throw new Failure('not-calibrated', 'The bed markers are not where the tip touched them.').withRemedy(
      'teach-markers',
    );
  }
  throw new Failure(
    'not-calibrated',
    `The markers do not move as the machine does (the residual is ${model.residualMm} mm); check the belts, the ` +
      'profile\'s "table", and that the markers and the camera are firmly fixed.',
  );
}

async function fitted(
  grid: Stop[],
  reference: Reference,
  slides: [boolean, boolean],
  heeded: readonly BedMarker[] = BED_MARKERS,
): Promise<{ model: CameraModel; markerErrorMm: number }> {
  const observed = (stops: Stop[]) => observe(stops, grid, slides.includes(true));
  const chains = [
    { stops: observed(grid) },
    ...('touches' in reference
      ? heeded.map((touched) => ({ touched, stops: observed(reference.touches[touched].stops) }))
      : []),
  ];
  requireEnough(chains[0]!.stops);

  const guess: Estimate = {
    ...grid[0]!.picture,
    ...knownMarkers(reference),
    slides,
    lens: { centre: [0, 0], k1: 0, k2: 0 },
    projection: [],
    backlashMm: [0, 0],
  };
  const evidence: Evidence = { chains, guess, markersAreKnown: 'earlier' in reference };
  guess.projection = firstProjection(evidence);

  // Trusting the pictures fully from the start would leave the search a narrow, winding valley to crawl along.
  const bundle = new Bundle(evidence);
  for (const sightingPx of [30, 5, 1])
    await bundle.adjust({ sightingPx: sightingPx * SIGHTING_PX, slip: CAUTIOUS_SLIP });
  await bundle.adjust({ sightingPx: SIGHTING_PX, slip: judged(bundle.estimate, grid).slip });
  const { estimate, touchErrorsMm } = bundle;
  const moved = 'earlier' in reference ? BED_MARKERS.map((colour) => apart(estimate, guess, colour)) : [];
  return { model: judged(estimate, grid), markerErrorMm: Math.max(...touchErrorsMm, ...moved) };
}

const apart = (a: Estimate, b: Estimate, colour: BedMarker) =>
  Math.hypot(...a.bedMarkersMm[colour].map((mm, axis) => mm - b.bedMarkersMm[colour][axis]!));

function knownMarkers(reference: Reference): Pick<Estimate, 'headMarkerMm' | 'bedMarkersMm'> {
  if ('earlier' in reference) {
    return { headMarkerMm: reference.earlier.headMarkerMm, bedMarkersMm: reference.earlier.bedMarkersMm };
  }
  const where = ({ zMm, stops }: Touch): Vector => [stops[0]!.pose.xMm, stops[0]!.pose.yMm, zMm];
  const { blue, green } = reference.touches;
  return { headMarkerMm: [0, 0, USUAL_MARKER_HEIGHT_MM], bedMarkersMm: { blue: where(blue), green: where(green) } };
}

/** Compares each move as commanded with the move that the model reads from the two pictures alone. */
function judged(estimate: Estimate, grid: Stop[]): CameraModel {
  const model = { ...estimate, calibratedAt: new Date().toISOString(), slip: 0, residualMm: 0 };
  const places = grid.map((stop) => {
    const slack = slackAfter(stop.moves, model.backlashMm);
    const commanded: Point = [stop.pose.xMm - slack[0], stop.pose.yMm - slack[1]];
    return { commanded, seen: locate(model, stop, stop.pose).carriage };
  });
  const moves = places.slice(1).flatMap(({ commanded, seen }, index) =>
    [0, 1].flatMap((axis) => {
      const before = places[index]!;
      const lengthMm = commanded[axis]! - before.commanded[axis]!;
      const errorMm = (seen[axis] ?? NaN) - (before.seen[axis] ?? NaN) - lengthMm;
      return Number.isNaN(errorMm)
        ? []
        : { end: index + 1, axis, lengthMm, errorMm, isShort: Math.abs(lengthMm) < SHORT_MOVE_MM };
    }),
  );
  const meanSquare = (values: number[]) => mean(values.map((value) => value * value));
  const [short, long] = [moves.filter(({ isShort }) => isShort), moves.filter(({ isShort }) => !isShort)];
  // What is wrong with the short moves is the camera's noise, and not the machine's doing.
  const excess = meanSquare(long.map(({ errorMm }) => errorMm)) - meanSquare(short.map(({ errorMm }) => errorMm));
  const slip = Math.sqrt(Math.max(0, excess) / meanSquare(long.map(({ lengthMm }) => lengthMm)));
  return {
    ...model,
    slip: slip > NEGLIGIBLE_SLIP ? rounded(slip, 4) : 0,
    residualMm: rounded(Math.sqrt(2 * meanSquare(moves.map(({ errorMm }) => errorMm))), 2),
    residuals: [...new Set(moves.map(({ end }) => end))].map((end) => {
      const errorMm = [0, 1].map((axis) => moves.find((move) => move.end === end && move.axis === axis)?.errorMm ?? 0);
      return residualAt(model, places[end]!.commanded, errorMm as Point, places.at(-1)!.commanded);
    }),
  };
}

function residualAt(model: CameraModel, [x, y]: Point, [dx, dy]: Point, viewpoint: Point): Residual {
  const pixelOf = (point: Point) => bend(model, project(model, [...point, 0], viewpoint), model);
  const [at, to] = [pixelOf([x, y]), pixelOf([x + dx, y + dy])];
  return {
    at: [rounded(at[0], 1), rounded(at[1], 1)],
    by: [rounded(to[0] - at[0], 2), rounded(to[1] - at[1], 2)],
    mm: rounded(Math.hypot(dx, dy), 3),
  };
}
