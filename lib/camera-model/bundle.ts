// One least-squares problem for the camera, the markers and the machine. Where the motors really stood at each stop
// is among the unknowns, so steps that are lost during the calibration do not bend the camera's model.
import { Matrix, solve } from 'ml-matrix';
import type { Point } from '../../contracts/messages/geometry.ts';
import {
  BED_MARKERS,
  type BedMarker,
  type CameraModel,
  HEAD_MARKER,
  MARKER_COLOURS,
  type MarkerColour,
  type Vector,
} from '../../contracts/rig/camera-model.ts';
import { slackAfter } from '../head/odometer.ts';
import { minimise, type Term } from './least-squares.ts';
import type { Observation } from './observations.ts';
import { halfDiagonal, project, slideOf, straighten, UNIT_MM } from './projection.ts';

export type Estimate = Omit<CameraModel, 'calibratedAt' | 'slip' | 'residualMm'>;

/** Stops that follow each other, one move apart. */
interface Chain {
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
const MOVE_MM = 0.03;
const TOUCH_MM = 0.2;
const KNOWN_MARKER_MM = 0.1;
const UNKNOWN_MM = 100;
/** Beyond this many, a wrong disc or a skipped belt tooth pulls no harder. */
const OUTLIER = 3;

const USUAL_CAMERA_HEIGHT_MM = 400;

const robust = (errors: number) => errors / Math.sqrt(Math.sqrt(1 + (errors / OUTLIER) ** 2));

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

/** How far each piece of evidence is trusted. */
export interface Trust {
  sightingPx: number;
  slip: number;
}

/** The unknowns are the model's numbers, and after them each stop's drift in X and Y from its commanded position. */
export class Bundle {
  private values: number[];
  private readonly stops: { stop: Observation; before?: Observation; touched?: BedMarker; at: number }[];

  constructor(private readonly evidence: Evidence) {
    const model = flatten({ ...evidence.guess, backlashMm: [0.2, 0.2] });
    this.stops = evidence.chains
      .flatMap(({ stops, touched }) =>
        stops.map((stop, index) => ({ stop, before: stops[index - 1], touched: index === 0 ? touched : undefined })),
      )
      .map((link, index) => ({ ...link, at: model.length + 2 * index }));
    this.values = [...model, ...this.stops.flatMap(() => [0, 0])];
  }

  get estimate(): Estimate {
    return unflatten(this.values, this.evidence.guess);
  }

  /** How far the tip was from each marker that it touched, by the result's own account. */
  get touchErrorsMm(): number[] {
    const { estimate, values } = this;
    return this.stops.flatMap(({ stop, touched, at }) =>
      touched ? Math.hypot(...missOf(estimate, touched, carriageAt(stop, estimate, values, at))) : [],
    );
  }

  async adjust({ sightingPx, slip }: Trust): Promise<void> {
    const { guess } = this.evidence;
    const priors = this.priors();
    const model = priors.flatMap(({ unknowns }) => unknowns);
    const seen = this.stops.map(({ stop, touched, at }): Term => ({
      unknowns: [...model, at, at + 1],
      residuals(values) {
        const estimate = unflatten(values, guess);
        const carriage = carriageAt(stop, estimate, values, at);
        const miss = touched ? missOf(estimate, touched, carriage) : [];
        return [
          ...pixelErrors(estimate, stop, carriage).map((px) => robust(px / sightingPx)),
          ...miss.map((mm) => mm / TOUCH_MM),
        ];
      },
    }));
    const moved = this.stops.flatMap(({ stop: { pose }, before, touched, at }) =>
      (touched ? [] : (['xMm', 'yMm'] as const)).map((name, axis): Term => {
        const errorMm = Math.hypot(MOVE_MM, slip * (pose[name] - (before?.pose ?? pose)[name]));
        const unknowns = before ? [at + axis, at + axis - 2] : [at + axis];
        return {
          unknowns,
          residuals: (values) => [robust((values[at + axis]! - (before ? values[at + axis - 2]! : 0)) / errorMm)],
        };
      }),
    );
    this.values = await minimise([...priors, ...seen, ...moved], this.values);
  }

  /** They hold what the evidence leaves open, such as heights on a rig that has no Z axis. */
  private priors(): Term[] {
    const { guess, markersAreKnown } = this.evidence;
    const spread = (count: number, error: number) => Array<number>(count).fill(error);
    const [projection, lens, backlash] = [spread(11, 2), [0.02, 0.02, 0.5, 0.05], spread(2, 2)];
    const markers = spread(7, markersAreKnown ? KNOWN_MARKER_MM : UNKNOWN_MM);
    const expected = flatten(guess);
    return [...projection, ...lens, ...markers, ...backlash].map((error, at) => ({
      unknowns: [at],
      residuals: (values) => [(values[at]! - expected[at]!) / error],
    }));
  }
}

function carriageAt({ pose, moves }: Observation, { backlashMm }: Estimate, values: number[], at: number): Point {
  const [slackX, slackY] = slackAfter(moves, backlashMm);
  return [pose.xMm + values[at]! - slackX, pose.yMm + values[at + 1]! - slackY];
}

const missOf = (estimate: Estimate, colour: BedMarker, carriage: Point) =>
  carriage.map((mm, axis) => mm - estimate.bedMarkersMm[colour][axis]!);

function pixelErrors(estimate: Estimate, { seen, picture, pose }: Observation, carriage: Point): number[] {
  const errors: number[] = [];
  for (const colour of MARKER_COLOURS) {
    const pixel = seen[colour];
    if (!pixel) continue;
    const [x, y] = straighten(estimate, pixel, picture);
    const [u, v] = project(estimate, markerAt(estimate, colour, carriage, pose.zMm), carriage);
    errors.push((u - x) * halfDiagonal(estimate), (v - y) * halfDiagonal(estimate));
  }
  return errors;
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
    widthPx: fixed.widthPx,
    heightPx: fixed.heightPx,
    slides: fixed.slides,
    projection: values.slice(0, 11),
    lens: { centre: [next(), next()], k1: next(), k2: next() },
    headMarkerMm: [next(), next(), next()],
    bedMarkersMm: { blue: onBed('blue'), green: onBed('green') },
    backlashMm: [Math.abs(next()), Math.abs(next())],
  };
}
