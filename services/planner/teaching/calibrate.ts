import { Failure } from '../../../contracts/messages/failure.ts';
import {
  BED_MARKERS,
  type BedMarker,
  type CameraModel,
  HEAD_MARKER,
  MARKER_DIAMETER_MM,
} from '../../../contracts/rig/camera-model.ts';
import type { Measured, Stop, Touch } from '../../../contracts/rig/measured.ts';
import { fitCameraModel, type Reference } from '../../../lib/camera-model/fit.ts';
import { leaveMarker, type Walker, walkGrid } from '../../../lib/camera-model/itinerary.ts';
import type { Head } from '../../../lib/head/head.ts';
import { home } from '../../../lib/head/homing.ts';
import type { Eye } from '../../../lib/table/eye.ts';
import { wrongTouch } from './feeler.ts';

const walkerOf = (head: Head, eye: Eye): Walker => ({
  geometry: head.geometry,
  async stopAt(target, purpose) {
    await head.move(purpose, [{ type: 'move', ...target }]);
    return { ...(await eye.sight()), pose: head.pose, moves: head.odometer.moves };
  },
});

const showsHead = ({ markers }: Stop) => markers.some(({ colour }) => colour === HEAD_MARKER);

export async function recordTouch(head: Head, eye: Eye, colour: BedMarker, { touches }: Measured): Promise<Touch> {
  const { xMm, yMm, zMm } = head.pose;
  const { homing } = head.geometry;
  if (homing.z !== 'servo' && zMm > 0 && zMm >= homing.liftMm)
    throw wrongTouch(`The tip is ${zMm} mm above the bed; lower it onto the ${colour} marker first.`);
  const other = colour === 'blue' ? 'green' : 'blue';
  const earlier = touches[other]?.stops[0]!.pose;
  if (earlier && Math.hypot(xMm - earlier.xMm, yMm - earlier.yMm) < MARKER_DIAMETER_MM) {
    const remedy = `bring it to the ${colour} one, or undo that touch if it was the wrong one`;
    throw wrongTouch(`The tip is where it touched the ${other} marker; ${remedy}.`);
  }
  const stops = await leaveMarker(walkerOf(head, eye), (point) => head.withinTravel(point));
  if (!stops.some(showsHead)) throw headMarkerUnseen('near here');
  return { zMm, stops };
}

export async function calibrate(
  head: Head,
  eye: Eye,
  measured: Measured,
  onStop: (done: number, total: number) => void,
): Promise<CameraModel> {
  const reference = referenceIn(measured);
  const { movesIn, carriesCamera } = head.geometry.table;
  await home(head, eye, { afresh: ['switches'] });

  const grid = await walkGrid(walkerOf(head, eye), head.pose, (stops, total) => {
    const isInMiddle = stops.length === 2;
    if (isInMiddle && !showsHead(stops[1]!)) throw headMarkerUnseen('in the middle of the play area');
    onStop(stops.length, total);
  });
  const slides = (axis: 'x' | 'y') => movesIn.includes(axis) && !carriesCamera;
  return fitCameraModel(grid, reference, [slides('x'), slides('y')]);
}

function referenceIn({ touches: { blue, green }, cameraModel }: Measured): Reference {
  if (blue && green) return { touches: { blue, green } };
  if (cameraModel && !blue && !green) return { earlier: cameraModel };
  const missing = BED_MARKERS.filter((colour) => !{ blue, green }[colour]).join(' and the ');
  throw new Failure('not-calibrated', `The tip has not touched the ${missing} marker yet.`).withRemedy('teach-markers');
}

const headMarkerUnseen = (where: string) =>
  new Failure(
    'no-marker',
    `The camera does not see the head's red marker ${where}; aim the camera so that it does, and shade any glare.`,
  );
