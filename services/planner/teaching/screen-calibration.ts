import { Failure } from '../../../contracts/messages/failure.ts';
import { distance, type Mapping, type Point, rounded } from '../../../contracts/messages/geometry.ts';
import { Calibration, pixelsToMillimetres } from '../../../contracts/rig/calibration.ts';
import type { Eye } from '../../../lib/table/eye.ts';
import type { Feeler } from './feeler.ts';

/** About as large as a printed marker. */
const RADIUS_PX = 32;
const MARGIN_PX = 1.6 * RADIUS_PX;
const SHARES = { across: [0, 1], down: [0, 1 / 3, 2 / 3, 1] };
/** A reflection may hide some. With fewer, none would check the others. */
const LEAST_DISCS = 6;
const SAME_DISC_PX = 4;
const MOST_ERROR_MM = 0.7;

/** The page shows one disc at a time, at places that the stylus has measured, and the camera finds each. */
export async function calibrateByScreen(feeler: Feeler, eye: Eye, toTable: Mapping): Promise<Calibration> {
  const { head } = feeler;
  await head.move('park clear of the view', [{ type: 'move', ...head.geometry.look }]);
  const { picture, markers: others } = await eye.sight();
  const [width, height] = feeler.pageSize.map((px) => px - 2 * MARGIN_PX) as Point;
  const places = SHARES.down.flatMap((down) =>
    SHARES.across.map((across): Point => [MARGIN_PX + across * width, MARGIN_PX + down * height]),
  );
  const points: Calibration['points'] = [];
  for (const at of places) {
    await feeler.show({ at, radiusPx: RADIUS_PX });
    const [disc, ...more] = (await eye.sight()).markers.filter(
      (marker) => marker.colour === 'blue' && others.every((other) => distance(other.at, marker.at) > SAME_DISC_PX),
    );
    if (disc && more.length === 0)
      points.push({ pixel: disc.at, mm: toTable(at).map((mm) => rounded(mm, 2)) as Point });
  }
  await feeler.show();
  if (points.length < LEAST_DISCS) {
    throw new Failure(
      'no-marker',
      `The camera saw ${points.length} of the ${places.length} discs that the phone showed; aim it at the whole screen, shade any glare, and dim the phone if it looks all white.`,
    );
  }
  const calibration = Calibration.parse({ ...picture, takenAt: { xMm: head.pose.xMm, yMm: head.pose.yMm }, points });
  const toMm = pixelsToMillimetres(calibration, picture);
  if (points.every(({ pixel, mm }) => distance(toMm(pixel), mm) <= MOST_ERROR_MM)) return calibration;
  throw new Failure(
    'not-calibrated',
    "The discs were not where the camera should have seen them; fix the camera and the phone, and if the live picture lags, raise the camera's lagMs.",
  );
}
