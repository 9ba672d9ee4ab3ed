import { Failure, isFailure } from '../../contracts/messages/failure.ts';
import { distance } from '../../contracts/messages/geometry.ts';
import type { HomeRequest } from '../../contracts/rig/bring-up.ts';
import { isWhole, type Step } from '../../contracts/rig/motion.ts';
import { towardsMiddle } from '../camera-model/itinerary.ts';
import { isComplete } from '../camera-model/locate.ts';
import type { Eye } from '../table/eye.ts';
import type { Head } from './head.ts';

const TRIAL_MOVE_MM = 6;

interface Options extends Partial<HomeRequest> {
  /** The means by which X and Y are found anew even if they are homed. */
  afresh?: ('switches' | 'camera')[];
}

const byHand = (what: string, axes: string) =>
  new Failure('not-homed', `${what}.`).withRemedy('jog', { action: 'home-here', of: axes });

/** Finds the axes that are not known. After a stop Z still is, so recovery lifts, and homes X and Y alone. */
export async function home(head: Head, eye: Eye, { bedIsEmpty, here, afresh = [] }: Options = {}): Promise<void> {
  const { homing, cameraModel } = head.geometry;
  if (here) {
    const origin = { ...(here.includes('xy') && { xMm: 0, yMm: 0 }), ...(here.includes('z') && { zMm: 0 }) };
    if ((origin.xMm === 0 && homing.xy === 'switches') || (origin.zMm === 0 && homing.z !== 'hand')) {
      throw new Failure(
        'bad-input',
        `This rig homes X and Y by ${homing.xy}, and Z by ${homing.z}; "${here}" cannot be set by hand.`,
      );
    }
    await head.move('take this place for the origin', [{ type: 'set-position', ...origin }]);
    if (origin.xMm === 0) head.odometer.restart();
  }
  const knows = (axis: 'xMm' | 'zMm') => head.position[axis] !== undefined;
  if (!knows('zMm') && homing.z === 'hand') throw byHand('Lower the tip onto the table', 'z');
  if (!knows('xMm') && homing.xy !== 'switches' && !(homing.xy === 'camera' && cameraModel)) {
    throw byHand('Bring the tip to the origin of X and Y', 'xy');
  }

  if (!knows('zMm') && homing.z === 'servo') await head.move('lift the tool', [{ type: 'home', axes: 'z' }]);
  if (homing.xy === 'switches') {
    if (afresh.includes('switches') || !knows('xMm'))
      await head.move('home X and Y', [{ type: 'home', axes: 'xy', bedIsEmpty }]);
  } else if (
    !knows('xMm') ||
    (afresh.includes('camera') && homing.xy === 'camera' && cameraModel && !here?.includes('xy'))
  ) {
    await homeByCamera(head, eye);
  }
  if (homing.z === 'switches' && (bedIsEmpty || !knows('zMm'))) {
    await head.move('home Z', [{ type: 'home', axes: 'z', bedIsEmpty }]);
  }
}

export const homeAfterDrift = (head: Head): Promise<void> =>
  head.move('home X and Y again, for steps were lost', [{ type: 'home', axes: 'xy' }]);

/** A short jog comes first: a red disc that does not follow it is not the head's marker. */
async function homeByCamera(head: Head, eye: Eye): Promise<void> {
  const model = head.geometry.cameraModel!;
  const unseen = new Failure(
    'no-marker',
    'The camera cannot find the head; bring its red marker and a bed marker into view.',
  ).withRemedy('jog');
  const believed = head.position;
  const first = await eye.fix(model, { zMm: believed.zMm }).catch((error: unknown) => {
    if (!isFailure(error, 'camera-moved')) throw error;
    throw new Failure('camera-moved', `${error.message} First set the origin by hand.`).withRemedy(
      { action: 'home-here', of: 'xy' },
      'calibrate',
    );
  });
  // Without a bed marker, a bumped camera would pass for a head that stands elsewhere.
  const start = first.carriage;
  if (!isComplete(start) || !first.seesBed) throw unseen;

  const [x, y] = towardsMiddle(head.geometry, start, [TRIAL_MOVE_MM])[0]!;
  const step = { xMm: x - start[0], yMm: y - start[1] };
  // A position that may be wrong must not bound the jog, so it is set aside for the length of one motion.
  const jog: Step = { type: 'jog', ...step };
  const steps: Step[] = isWhole(believed)
    ? [
        { type: 'set-position', xMm: start[0], yMm: start[1] },
        jog,
        { type: 'set-position', xMm: believed.xMm + step.xMm, yMm: believed.yMm + step.yMm },
      ]
    : [jog];
  await head.move('see whether the marker follows', steps);
  const { carriage: end } = await eye.fix(model, { ...head.position, xMm: x, yMm: y });
  if (!isComplete(end) || distance(end, [x, y]) > TRIAL_MOVE_MM / 2) throw unseen;
  head.odometer.add([step.xMm, step.yMm]);
  await head.foundAt(end);
}
