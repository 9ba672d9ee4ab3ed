import { Failure } from '../../contracts/messages/failure.ts';
import type { Point } from '../../contracts/messages/geometry.ts';
import {
  BED_MARKERS,
  type CameraModel,
  HEAD_MARKER,
  MARKER_DIAMETER_MM,
  type MarkerColour,
  type Sighting,
} from '../../contracts/rig/camera-model.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import { pixelsPerMm, tablePoint } from './projection.ts';

type Partly = [x: number | undefined, y: number | undefined];

/** What one picture says about the machine. */
export interface Fix {
  /** Where the carriage is. The head's marker gives the axes that move the head, and the bed's give the others. */
  carriage: Partly;
  /** At the marker that resolves the position worst. */
  pxPerMm: number;
  seesBed: boolean;
  /** How far from its believed place the machine appears, if that is too far to correct without asking. */
  astrayMm?: number;
  /** How far the markers are from anywhere that the machine could have put them, as a share of what is tolerated. */
  displacement: number;
  displacementMm: number;
}

interface Reading {
  carriage: Partly;
  /** Along the axes on which the marker cannot move in the picture. */
  displacementMm: number;
  surpriseMm: number;
  hasMarkerSize: boolean;
  pxPerMm: number;
}

/** A disc that is further than this from where a marker should be is something else. */
const DECOY_MM = 25;
const ON_TRACK_MM = 2;
const SIZE_TOLERANCE = 0.25;
const TOLERATED_MM = 0.7;
const TOLERATED_PX = 2;
/** The head's marker is on a bracket, and at a height that is less certain. */
const HEAD_LENIENCE = 2;

export function locate(model: CameraModel, sighting: Sighting, believed: Partial<Pose>): Fix {
  const head = read(model, sighting, believed, HEAD_MARKER);
  const beds = BED_MARKERS.flatMap((colour) => read(model, sighting, believed, colour) ?? []);
  const isPlausible = (reading: Reading) => reading.surpriseMm < DECOY_MM;
  const bed = beds.some(isPlausible) ? beds.filter(isPlausible) : beds;
  // Where a marker could be, but not where it should: the machine was pushed, or has stalled.
  const stray = [...(head ? [head] : []), ...bed].find(
    (reading) => !isPlausible(reading) && reading.hasMarkerSize && reading.displacementMm < ON_TRACK_MM,
  );
  const readings = head && isPlausible(head) ? [head, ...bed] : bed;

  const carriage = [0, 1].map((axis) => {
    const values = readings.flatMap((reading) => reading.carriage[axis] ?? []);
    return values.length > 0 ? (values[0]! + values.at(-1)!) / 2 : undefined;
  }) as Partly;
  const displacements = readings.map((reading) => {
    const disagreement = reading.carriage.map((mm, axis) => (mm === undefined ? 0 : mm - carriage[axis]!));
    const mm = isPlausible(reading) ? Math.hypot(reading.displacementMm, ...disagreement) : reading.surpriseMm;
    const toleratedMm = Math.max(TOLERATED_MM, TOLERATED_PX / reading.pxPerMm) * (reading === head ? HEAD_LENIENCE : 1);
    return { mm, share: mm / toleratedMm };
  });
  const guides = readings.filter((reading) => reading.carriage.some((mm) => mm !== undefined));
  return {
    carriage,
    pxPerMm: Math.min(...guides.map(({ pxPerMm }) => pxPerMm)),
    seesBed: bed.length > 0,
    astrayMm: stray?.surpriseMm,
    displacement: Math.max(0, ...displacements.map(({ share }) => share)),
    displacementMm: Math.max(0, ...displacements.map(({ mm }) => mm)),
  };
}

export const isComplete = (carriage: Partly): carriage is Point => carriage.every((mm) => mm !== undefined);

/** Where the camera found the carriage, and on an axis that it could not see, where it is believed to be. */
export const carriageIn = (fix: Fix, believed: Point): Point =>
  believed.map((mm, axis) => fix.carriage[axis] ?? mm) as Point;

/** Fails if the picture contradicts the calibration, or the believed position. */
export function refuseIfMoved({ displacement, displacementMm, astrayMm }: Fix): void {
  if (astrayMm !== undefined) {
    throw new Failure(
      'not-homed',
      `The camera sees the machine ${Math.round(astrayMm)} mm from where it should be; if it has not been pushed, take ` +
        'away what looks like a marker.',
    ).withRemedy('home');
  }
  if (displacement <= 1) return;
  throw new Failure(
    'camera-moved',
    `The markers are ${displacementMm.toFixed(1)} mm from where they were calibrated, so the camera or a marker ` +
      'has moved.',
  ).withRemedy('calibrate');
}

/** Of the discs of that colour, the one that fits the believed position best. */
function read(model: CameraModel, { picture, markers }: Sighting, believed: Partial<Pose>, colour: MarkerColour) {
  const isHead = colour === HEAD_MARKER;
  if (isHead && believed.zMm === undefined) return undefined;
  const home = isHead ? model.headMarkerMm : model.bedMarkersMm[colour];
  const zMm = home[2] + (isHead ? believed.zMm! : 0);
  const expected = [believed.xMm, believed.yMm];

  const readings = markers
    .filter((marker) => marker.colour === colour)
    .map(({ at, radiusPx }): Reading => {
      const shift = tablePoint(model, at, picture, zMm, [0, 0]).map((mm, axis) => mm - home[axis]!);
      const moves = (axis: number) => model.slides[axis] !== isHead;
      const carriage = shift.map((mm, axis) => (moves(axis) ? (isHead ? mm : -mm) : undefined)) as Partly;
      const displacementMm = Math.hypot(...shift.filter((_, axis) => !moves(axis)));
      const errors = carriage.map((mm, axis) => (mm === undefined ? 0 : mm - (expected[axis] ?? mm)));
      const surpriseMm = Math.hypot(displacementMm, ...errors);
      const pxPerMm = pixelsPerMm(model, at, picture, zMm);
      const hasMarkerSize = Math.abs((2 * radiusPx) / pxPerMm / MARKER_DIAMETER_MM - 1) < SIZE_TOLERANCE;
      return { carriage, displacementMm, surpriseMm, hasMarkerSize, pxPerMm };
    });
  return readings.sort((a, b) => a.surpriseMm - b.surpriseMm)[0];
}
