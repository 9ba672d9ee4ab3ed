// A person clicks in the picture, and the head goes there.
import { Failure } from '../../../contracts/messages/failure.ts';
import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import { BED_MARKERS, HEAD_MARKER, type Sighting } from '../../../contracts/rig/camera-model.ts';
import { middleOf } from '../../../lib/camera-model/itinerary.ts';
import { tablePoint } from '../../../lib/camera-model/projection.ts';
import { canMap, pictureToTable, withinReach } from '../../../lib/camera-model/table-mapping.ts';
import type { Head } from '../../../lib/head/head.ts';
import type { Eye } from '../../../lib/table/eye.ts';

const TRIAL_MM = 15;
const ROUNDS = 4;
const NEAR_MM = 1;

const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];

/** At the height that clears whatever lies on the bed. Resolves with the part of the head that is now there. */
export async function pointAt(head: Head, eye: Eye, pixel: Point): Promise<'tip' | 'marker'> {
  const { geometry, carriage } = head;
  const zMm = Math.max(head.pose.zMm, geometry.homing.liftMm);
  const goTo = (place: Point) =>
    head.move('go where a person points', [{ type: 'move', ...head.withinTravel(place), zMm }]);
  const sighting = await eye.sight();
  const { widthPx, heightPx } = sighting.picture;
  if (pixel[0] < 0 || pixel[1] < 0 || pixel[0] > widthPx || pixel[1] > heightPx)
    throw new Failure('bad-input', `That pixel is outside the picture of ${widthPx}x${heightPx}.`);
  if (!canMap(geometry)) {
    await bringMarker(head, eye, { pixel, sighting }, goTo);
    return 'marker';
  }
  const place = geometry.cameraModel
    ? tablePoint(geometry.cameraModel, pixel, sighting.picture, geometry.tool.touchZMm ?? 0, carriage)
    : pictureToTable(sighting.picture, geometry, carriage)(pixel);
  await goTo(withinReach(place, { ...geometry, playArea: undefined }, 'That place'));
  return 'tip';
}

/** With no calibration, two short moves show how the head's marker goes through the picture. */
async function bringMarker(
  head: Head,
  eye: Eye,
  clicked: { pixel: Point; sighting: Sighting },
  goTo: (place: Point) => Promise<void>,
): Promise<void> {
  const { movesIn, carriesCamera } = head.geometry.table;
  const find = ({ markers }: Sighting, colour: string) => markers.find((marker) => marker.colour === colour)?.at;
  /** From the marker to what was clicked, which a moving bed carries along. */
  async function wayLeftFrom(place: Point): Promise<Point | undefined> {
    await goTo(place);
    const now = await eye.sight();
    const marker = find(now, HEAD_MARKER);
    if (!marker || movesIn.length === 0 || carriesCamera) return marker && minus(clicked.pixel, marker);
    const bed = BED_MARKERS.find((colour) => find(now, colour) && find(clicked.sighting, colour));
    return bed && minus(minus(clicked.pixel, minus(find(clicked.sighting, bed)!, find(now, bed)!)), marker);
  }
  const unseen = new Failure(
    'no-marker',
    `Until the rig is calibrated, pointing needs the head's red marker in view${movesIn.length > 0 ? ', and a bed marker' : ''}.`,
  ).withRemedy('jog');

  const middle = middleOf(head.geometry);
  const atStart = (await wayLeftFrom(head.carriage)) ?? (await wayLeftFrom(middle));
  const [x, y] = head.carriage;
  const [dx, dy] = [x < middle[0] ? TRIAL_MM : -TRIAL_MM, y < middle[1] ? TRIAL_MM : -TRIAL_MM];
  const afterX = atStart && (await wayLeftFrom([x + dx, y]));
  let left = afterX && (await wayLeftFrom([x + dx, y + dy]));
  if (!atStart || !afterX || !left) throw unseen;
  const [[a, c], [b, d]] = [minus(atStart, afterX), minus(afterX, left)];
  // A red thing that is not on the head does not follow both moves.
  if (Math.abs(a * d - b * c) < TRIAL_MM ** 2 / 4) throw unseen;

  for (let round = 0; left && round < ROUNDS; round++) {
    const [u, v]: Point = left;
    const here = head.carriage;
    const { xMm, yMm } = head.withinTravel([
      here[0] + (dx * (d * u - b * v)) / (a * d - b * c),
      here[1] + (dy * (a * v - c * u)) / (a * d - b * c),
    ]);
    if (distance([xMm, yMm], here) < NEAR_MM) return;
    left = await wayLeftFrom([xMm, yMm]);
  }
}
