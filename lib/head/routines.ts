import { Failure } from '../../contracts/messages/failure.ts';
import type { Point } from '../../contracts/messages/geometry.ts';
import type { Game } from '../../contracts/messages/names.ts';
import type { Sighting } from '../../contracts/rig/camera-model.ts';
import { isWhole, type Step } from '../../contracts/rig/motion.ts';
import { refuseUnlessUsable, type RigGeometry, setUpFor } from '../../contracts/rig/rig.ts';
import { describeRig } from '../../contracts/subjects/index.ts';
import { type Fix, locate, refuseIfMoved } from '../camera-model/locate.ts';
import { requireCalibrated, touchHeightOf } from '../camera-model/table-mapping.ts';
import type { Eye } from '../table/eye.ts';
import type { Run } from '../table/run.ts';
import { Head } from './head.ts';
import { home } from './homing.ts';
import type { Odometer } from './odometer.ts';
import { takePosition } from './positioning.ts';

/** Undefined on a manual rig. */
export async function openHead(run: Run, odometer: Odometer, game?: Game): Promise<Head | undefined> {
  const { status, geometry } = await run.bus.call(describeRig, run.address, {}, run);
  refuseUnlessUsable(status);
  return geometry && new Head(run, setUpFor(geometry, game), status.position ?? status.pose ?? {}, odometer, game);
}

/** Everything that can be refused without a motion is; then the rig is homed if it has to be. */
export async function getReady(head: Head, eye: Eye): Promise<void> {
  requireCalibrated(head.geometry);
  const model = head.geometry.cameraModel;
  const fix = model && (await eye.fix(model, head.position));
  if (fix && isWhole(head.position)) await takePosition(head, model, fix);
  await home(head, eye);
}

export const homeAfterDrift = (head: Head): Promise<void> =>
  head.move('home X and Y again, for steps were lost', [{ type: 'home', axes: 'xy' }]);

export async function park(head: Head): Promise<void> {
  const { look } = head.geometry;
  if (head.hasDriftedFrom([[look.xMm, look.yMm]])) await homeAfterDrift(head);
  const { pose } = head;
  if (pose.xMm === look.xMm && pose.yMm === look.yMm && pose.zMm === look.zMm) return;
  await head.move('park clear of the view', [{ type: 'move', ...look }]);
}

/** Where the carriage stood for a picture that is to be read. The bed's markers must vouch for the camera. */
export async function viewpointOf(head: Head, sighting: Sighting): Promise<Point> {
  const model = head.geometry.cameraModel;
  if (!model) return head.carriage;
  const fix = locate(model, sighting, head.position);
  refuseIfMoved(fix);
  requireBedInView(fix);
  const viewpoint = head.carriage.map((mm, axis) => fix.carriage[axis] ?? mm) as Point;
  await takePosition(head, model, fix);
  return viewpoint;
}

export function requireBedInView({ seesBed }: Fix): void {
  if (seesBed) return;
  throw new Failure(
    'no-marker',
    'The camera sees neither marker on the bed; uncover them, or calibrate again if it has moved.',
  );
}

/** Straight down and straight up: a slide on a screen would be a swipe. */
export const touchSteps = (geometry: RigGeometry): Step[] =>
  geometry.tool.type === 'stylus' ? [{ type: 'tap' }] : holdSteps(geometry, 0);

export const holdSteps = (geometry: RigGeometry, ms: number): Step[] => [
  { type: 'move', zMm: touchHeightOf(geometry) },
  { type: 'dwell', ms },
  { type: 'move', zMm: geometry.tool.hoverZMm },
];
