// One least-squares problem for the camera, the markers and the machine. Where the motors really stood at each stop
// is among the unknowns, so steps that are lost during the calibration do not bend the camera's model.
import { Matrix, solve } from 'ml-matrix';
import {
  BED_MARKERS,
  type BedMarker,
  type CameraModel,
  HEAD_MARKER,
  MARKER_COLOURS,
  type MarkerColour,
  type Vector,
} from '../../../contracts/camera-model.ts';
import type { Point } from '../../../contracts/geometry.ts';
import { slackAfter } from '../odometer.ts';
import { minimise } from './least-squares.ts';
import type { Observation } from './observations.ts';
import { halfDiagonal, project, slideOf, straighten, UNIT_MM } from './projection.ts';

export type Estimate = Omit<CameraModel, 'calibratedAt' | 'slip' | 'residualMm'>;

/** Stops that follow each other, one move apart. */
export interface Chain {
  stops: Observation[];
  /** The marker that the tip touched at the first stop. Without one, the chain starts from a homed position. */
  touched?: BedMarker;
}

export interface Evidence {
  chains: Chain[];
  /** Holds the markers' places as far as they are known. */
  guess: Estimate;
  /** Whether those places come from an earlier calibration, and stand in for touches. */
  markersAreKnown: boolean;
}

// Standard errors, which weigh the evidence against each other.
const SIGHTING_PX = 0.12;
const MOVE_MM = 0.03;
const TOUCH_MM = 0.2;
const KNOWN_MARKER_MM = 0.1;
const UNKNOWN_MM = 100;
/** Beyond this many, a wrong disc or a skipped belt tooth pulls no harder. */
const OUTLIER = 3;

const USUAL_CAMERA_HEIGHT_MM = 400;

const robust = (errors: number) => errors / (1 + (errors / OUTLIER) ** 2) ** 0.25;

function markerAt(estimate: Estimate, colour: MarkerColour, [x, y]: Point, zMm: number): Vector {
  if (colour !== HEAD_MARKER) return estimate.bedMarkersMm[colour];
  const [dx, dy, dz] = estimate.headMarkerMm;
  return [x + dx, y + dy, zMm + dz];
}

/** A camera that looks straight down from the usual height, turned and mirrored as the sightings say. */
export function firstProjection({ chains, guess }: Evidence): number[] {
  const rows = chains
    .flatMap(({ stops }) => stops)
    .flatMap(({ seen, pose, picture }) =>
      MARKER_COLOURS.flatMap((colour) => {
        const carriage: Point = [pose.xMm, pose.yMm];
        const [x, y, z] = markerAt(guess, colour, carriage, pose.zMm);
        const [slideX, slideY] = slideOf(guess, carriage);
        const nearness = 1 - z / USUAL_CAMERA_HEIGHT_MM;
        const place = [(x - slideX) / UNIT_MM, (y - slideY) / UNIT_MM, colour === HEAD_MARKER ? 1 : 0, 1];
        const pixel = seen[colour];
        return pixel ? { place, straight: straighten(guess, pixel, picture).map((value) => value * nearness) } : [];
      }),
    );
  const fitted = solve(
    new Matrix(rows.map(({ place }) => place)),
    new Matrix(rows.map(({ straight }) => straight)),
    true,
  );
  const row = (axis: number) => [fitted.get(0, axis), fitted.get(1, axis), 0, fitted.get(3, axis)];
  return [...row(0), ...row(1), 0, 0, -UNIT_MM / USUAL_CAMERA_HEIGHT_MM];
}

/** Also gives how far the tip was from each marker that it touched, by the result's own account. */
export async function adjust(evidence: Evidence, start: Estimate, slip: number) {
  const { chains, guess, markersAreKnown } = evidence;
  const stops = chains.flatMap((chain) => chain.stops);
  const markerError = markersAreKnown ? KNOWN_MARKER_MM : UNKNOWN_MM;
  const expected = flatten(guess);
  // The projection, the lens's centre, its two coefficients, the markers, and the backlash.
  const spreads = [...Array<number>(11).fill(5), 0.02, 0.02, 0.5, 0.05, ...Array<number>(7).fill(markerError), 2, 2];
  const pxPerUnit = halfDiagonal(guess);

  function assess(values: number[]) {
    const estimate = unflatten(values, guess);
    const residuals = spreads.map((spread, at) => (values[at]! - expected[at]!) / spread);
    const touchErrorsMm: number[] = [];
    let at = spreads.length;
    for (const chain of chains) {
      let driftBefore: Point = [0, 0];
      for (const [index, { pose, moves, seen, picture }] of chain.stops.entries()) {
        const drift: Point = [values[at++]!, values[at++]!];
        const slack = slackAfter(moves, estimate.backlashMm);
        const carriage: Point = [pose.xMm + drift[0] - slack[0], pose.yMm + drift[1] - slack[1]];

        if (index === 0 && chain.touched) {
          const [x, y] = estimate.bedMarkersMm[chain.touched];
          residuals.push((carriage[0] - x) / TOUCH_MM, (carriage[1] - y) / TOUCH_MM);
          touchErrorsMm.push(Math.hypot(carriage[0] - x, carriage[1] - y));
        } else {
          const before = chain.stops[index - 1]?.pose ?? pose;
          [pose.xMm - before.xMm, pose.yMm - before.yMm].forEach((mm, axis) =>
            residuals.push(robust((drift[axis]! - driftBefore[axis]!) / Math.hypot(MOVE_MM, slip * mm))),
          );
        }
        driftBefore = drift;

        for (const colour of MARKER_COLOURS) {
          const pixel = seen[colour];
          if (!pixel) continue;
          const actual = straighten(estimate, pixel, picture);
          project(estimate, markerAt(estimate, colour, carriage, pose.zMm), carriage).forEach((predicted, axis) =>
            residuals.push(robust(((predicted - actual[axis]!) * pxPerUnit) / SIGHTING_PX)),
          );
        }
      }
    }
    return { estimate, residuals, touchErrorsMm };
  }

  const noDrift = stops.flatMap(() => [0, 0]);
  return assess(await minimise((values) => assess(values).residuals, [...flatten(start), ...noDrift]));
}

const flatten = ({ projection, lens, headMarkerMm, bedMarkersMm, backlashMm }: Estimate): number[] => [
  ...projection,
  ...lens.centre,
  lens.k1,
  lens.k2,
  ...headMarkerMm,
  ...BED_MARKERS.flatMap((colour) => bedMarkersMm[colour].slice(0, 2)),
  ...backlashMm,
];

function unflatten(values: number[], fixed: Estimate): Estimate {
  let at = 11;
  const next = () => values[at++]!;
  const onBed = (colour: BedMarker): Vector => [next(), next(), fixed.bedMarkersMm[colour][2]];
  return {
    ...fixed,
    projection: values.slice(0, 11),
    lens: { centre: [next(), next()], k1: next(), k2: next() },
    headMarkerMm: [next(), next(), next()],
    bedMarkersMm: { blue: onBed('blue'), green: onBed('green') },
    backlashMm: [Math.abs(next()), Math.abs(next())],
  };
}
