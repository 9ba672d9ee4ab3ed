import { Failure } from '../../contracts/messages/failure.ts';
import { BED_MARKERS, type CameraModel, HEAD_MARKER } from '../../contracts/rig/camera-model.ts';
import type { Measured, Stop, Touch } from '../../contracts/rig/measured.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import { fitCameraModel, type Reference } from '../../lib/camera-model/fit.ts';
import { gridItinerary, towardsMiddle } from '../../lib/camera-model/itinerary.ts';
import type { Head } from '../../lib/head/head.ts';
import { home } from '../../lib/head/homing.ts';
import type { Eye } from '../../lib/table/eye.ts';

export const LEAVING_MM = [10, 25, 45];

async function stopAt(head: Head, eye: Eye, target: Partial<Pose>, purpose: string): Promise<Stop> {
  await head.move(purpose, [{ type: 'move', ...target }]);
  return { ...(await eye.sight()), pose: head.pose, moves: head.odometer.moves };
}

/** The head hides what it touches, and its marker may be out of view there, so it is watched as it leaves. */
export async function recordTouch(head: Head, eye: Eye): Promise<Touch> {
  const { xMm, yMm, zMm } = head.pose;
  const purpose = 'leave the bed marker';
  const stops = [await stopAt(head, eye, { zMm: head.geometry.homing.liftMm }, purpose)];
  for (const point of towardsMiddle(head.geometry, [xMm, yMm], LEAVING_MM)) {
    stops.push(await stopAt(head, eye, head.withinTravel(point), purpose));
  }
  if (!stops.some(({ markers }) => markers.some(({ colour }) => colour === HEAD_MARKER)))
    throw headMarkerUnseen('near here');
  return { zMm, stops };
}

export async function calibrate(
  head: Head,
  eye: Eye,
  measured: Measured,
  onStop: (done: number, total: number) => void,
): Promise<CameraModel> {
  const reference = referenceIn(measured);
  const { geometry } = head;
  const { movesIn, carriesCamera } = geometry.table;
  await home(head, eye, { afresh: ['switches'] });

  const itinerary = [{ ...head.pose, zMm: geometry.homing.liftMm }, ...gridItinerary(geometry)];
  const grid: Stop[] = [];
  for (const [index, pose] of itinerary.entries()) {
    const stop = await stopAt(head, eye, pose, `calibrate, point ${index + 1} of ${itinerary.length}`);
    const isInMiddle = index === 1;
    if (isInMiddle && !stop.markers.some(({ colour }) => colour === HEAD_MARKER)) {
      throw headMarkerUnseen('in the middle of the play area');
    }
    onStop(grid.push(stop), itinerary.length);
  }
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
