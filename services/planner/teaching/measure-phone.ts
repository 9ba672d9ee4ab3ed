// The touch height, the camera's calibration and the length of a tap, from what a phone feels and shows.
import { Failure } from '../../../contracts/messages/failure.ts';
import { distance, leastSquares, type Mapping, type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { Calibration } from '../../../contracts/rig/calibration.ts';
import type { Measured } from '../../../contracts/rig/measured.ts';
import { TAP_BUDGET_MS, TAUGHT_DEPTH_MM } from '../../../contracts/rig/motion.ts';
import { tablePoint } from '../../../lib/camera-model/projection.ts';
import { Head } from '../../../lib/head/head.ts';
import { loadMeasured, saveMeasured } from '../../../lib/storage/measured.ts';
import type { Eye } from '../../../lib/table/eye.ts';
import type { Run } from '../../../lib/table/run.ts';
import { type Contact, Feeler, wrongTouch } from './feeler.ts';
import { taught } from './lessons.ts';
import type { Ask } from './phone-link.ts';
import { calibrateByScreen } from './screen-calibration.ts';

/** Beyond the gap that a person vouches for. If the phone feels nothing, this is all that the spring must give. */
const OVERSHOOT_MM = 1.5;
/** Thinner than any phone or tablet. */
const THINNEST_MM = 4;
const STEP_MM = { coarse: 0.5, fine: 0.1 };
/** How far above and below the first touch the glass is sought elsewhere. */
const RANGE_MM = 1;
/** A slow Z axis presses little deeper than this, so a tap could not reach both corners. */
const MOST_UNEVEN_MM = 0.6;
/** Which way the page lies is not known at first, so the next touches are this near, and the first this far inside. */
const FIRST_STEPS = { mm: 8, marginPx: 60 };
const CORNERS: Point[] = [
  [0.2, 0.15],
  [0.8, 0.15],
  [0.8, 0.85],
  [0.2, 0.85],
];
const MOST_ASTRAY_MM = 1.5;
const LIGHTER = { mm: 0.15, times: 3 };
/** A screen tells of a touch only with its next frames. */
const LONGEST_CONTACT_MS = TAP_BUDGET_MS + 30;
const MOST_DISAGREEMENT_MM = 1;

/** False if the phone has felt nothing yet; the tip then stays where it is. A failure leaves what was stored as it was. */
export async function measurePhone(head: Head, eye: Eye, run: Run, ask: Ask, gapMm: number): Promise<boolean> {
  const { tool, homing } = head.geometry;
  if (tool.type !== 'stylus') throw new Failure('wrong-tool', 'Only a stylus can be measured by a phone.');
  const before = await loadMeasured(run.storage, run.address.rig);
  const feeler = await Feeler.begin(head, ask);
  try {
    const first = await firstContact(feeler, gapMm);
    if (first) await new Survey(feeler, run, taught('the measurement by phone', before), first, tool.pressMs).make(eye);
    return !!first;
  } catch (error) {
    await saveMeasured(run.storage, run.address.rig, before);
    await feeler.head.move('lift the stylus', [{ type: 'move', zMm: homing.liftMm }]).catch(() => undefined);
    throw error;
  }
}

async function firstContact(feeler: Feeler, gapMm: number): Promise<Contact | undefined> {
  const { pose, geometry } = feeler.head;
  const floorMm = geometry.travel.zMm[0] + THINNEST_MM;
  // A gap that would leave no room for a phone cannot be there.
  const lowestZMm = Math.max(pose.zMm - gapMm, Math.min(pose.zMm, floorMm + 2 * OVERSHOOT_MM)) - OVERSHOOT_MM;
  const hasServo = geometry.homing.z === 'servo';
  const contact = await (hasServo ? feeler.tap() : feeler.descend(Math.max(lowestZMm, floorMm), STEP_MM.coarse));
  if (contact || (!hasServo && lowestZMm > floorMm)) return contact;
  const causes = `the tip is over the white page, ${hasServo ? 'reaches the glass, ' : ''}and is grounded`;
  throw wrongTouch(`The phone has felt nothing; check that ${causes} to the phone's charging cable.`);
}

/** All that follows the first touch. The bridge takes its limits from what is stored, so heights are stored as they are found. */
class Survey {
  private readonly hasServo: boolean;
  private glassZMm: number;

  constructor(
    private readonly feeler: Feeler,
    private readonly run: Run,
    private measured: Measured,
    private readonly first: Contact,
    private pressMs: number,
  ) {
    this.hasServo = feeler.head.geometry.homing.z === 'servo';
    this.glassZMm = first.zMm + STEP_MM.coarse / 2;
  }

  async make(eye: Eye): Promise<void> {
    const { feeler, first } = this;
    const [width, height] = feeler.pageSize;
    const [x, y] = first.onPage;
    if (Math.min(x, y, width - x, height - y) < FIRST_STEPS.marginPx)
      throw wrongTouch('The tip landed near the edge of the page; slide the phone until the tip is over its middle.');
    await this.store();

    const contacts = [first];
    for (const axis of [0, 1])
      contacts.push(await this.feelAt(first.mm.map((mm, at) => mm + (at === axis ? FIRST_STEPS.mm : 0)) as Point));
    const roughly = pageToTable(contacts);
    for (const [across, down] of CORNERS) contacts.push(await this.feelAt(roughly([across * width, down * height])));
    const toTable = pageToTable(contacts);

    const corners = contacts.slice(-CORNERS.length).sort((a, b) => a.zMm - b.zMm);
    const [lowest, highest] = [corners[0]!, corners.at(-1)!];
    const unevenMm = rounded(highest.zMm - lowest.zMm, 2);
    if (unevenMm > MOST_UNEVEN_MM) throw this.askew(`${unevenMm} mm lower`, lowest);
    this.glassZMm = (lowest.zMm + highest.zMm + STEP_MM.fine) / 2;
    await this.store();

    const calibration = await calibrateByScreen(feeler, eye, toTable);
    this.measured = { ...this.measured, screen: { calibration, unevenMm, contactMs: 0, pressMs: this.pressMs } };
    const contactMs = await this.timeTaps([highest, lowest]);
    await feeler.head.move('park clear of the view', [{ type: 'move', ...feeler.head.geometry.look }]);
    const cameraModel = this.agreesWithModel(calibration) ? this.measured.cameraModel : undefined;
    await this.store({ cameraModel, screen: { calibration, unevenMm, contactMs, pressMs: this.pressMs } });
  }

  private async feelAt(place: Point): Promise<Contact> {
    const { feeler, glassZMm, hasServo } = this;
    await feeler.goTo(place, hasServo ? feeler.head.geometry.tool.hoverZMm : rounded(glassZMm + RANGE_MM, 2));
    const contact = await (hasServo ? feeler.tap() : feeler.descend(glassZMm - RANGE_MM, STEP_MM.fine));
    if (contact) return contact;
    throw wrongTouch(
      'The phone felt one touch, but not the next. Keep your fingers off the screen, and lay the phone level and so that it cannot slide.',
    );
  }

  /** A tap that is too long first loses its rest on the glass, and then its depth. */
  private async timeTaps(corners: Contact[]): Promise<number> {
    const { feeler } = this;
    for (let lightened = 0; ;) {
      let contactMs = 0;
      for (const corner of corners) {
        await feeler.goTo(corner.mm, feeler.head.geometry.tool.hoverZMm);
        const tap = await feeler.tap();
        if (!tap) throw this.askew('too low for a tap', corner);
        contactMs = Math.max(contactMs, Math.round(tap.heldMs ?? Infinity));
      }
      if (contactMs <= LONGEST_CONTACT_MS) return contactMs;
      if (this.pressMs > 0) this.pressMs = 0;
      else if (!this.hasServo && lightened++ < LIGHTER.times) this.glassZMm += LIGHTER.mm;
      else {
        const lasted = Number.isFinite(contactMs) ? `lasts ${contactMs} ms` : 'does not end';
        const remedy = 'fit a firmer tip, or lift the stylus faster';
        throw new Failure(
          'slow-tap',
          `Even the lightest tap ${lasted}, which a phone may take for a long press; ${remedy}.`,
        );
      }
      await this.store({ screen: { ...this.measured.screen!, pressMs: this.pressMs } });
    }
  }

  private askew(how: string, { onPage: [x, y] }: Contact): Failure {
    const [width, height] = this.feeler.pageSize;
    const corner = `${y < height / 2 ? 'top' : 'bottom'} ${x < width / 2 ? 'left' : 'right'}`;
    return wrongTouch(
      `The screen is ${how} at its ${corner}; put some paper under that corner, so that it lies level.`,
    );
  }

  /** A camera model outranks the phone's calibration, so one that is out of date must go. */
  private agreesWithModel(calibration: Calibration): boolean {
    const { cameraModel: model } = this.measured;
    const { points, takenAt, widthPx, heightPx } = calibration;
    if (!model || Math.abs((widthPx / heightPx) * (model.heightPx / model.widthPx) - 1) > 0.01) return false;
    const seen = (pixel: Point) => tablePoint(model, pixel, calibration, this.glassZMm, [takenAt.xMm, takenAt.yMm]);
    return points.every(({ pixel, mm }) => distance(seen(pixel), mm) <= MOST_DISAGREEMENT_MM);
  }

  private async store(changes: Partial<Measured> = {}): Promise<void> {
    const { run, feeler, measured } = this;
    const stylus = { ...measured.touchHeights.stylus, screen: rounded(this.glassZMm - TAUGHT_DEPTH_MM, 2) };
    const touchHeights = { ...measured.touchHeights, ...(!this.hasServo && { stylus }) };
    await saveMeasured(run.storage, run.address.rig, (this.measured = { ...measured, touchHeights, ...changes }));
    feeler.head = (await Head.open(run, feeler.head.odometer))!;
  }
}

/** Fails unless the touches lie on the page as the stylus made them. */
function pageToTable(contacts: Contact[]): Mapping {
  const astray = wrongTouch(
    'The touches that the phone felt are not where the stylus was. Keep your fingers off the screen, and fix the phone and the stylus so that neither can slide.',
  );
  const along = (axis: number) => leastSquares(contacts.map(({ onPage, mm }) => [...onPage, 1, mm[axis]!]));
  let rows: number[][];
  try {
    rows = [along(0), along(1)];
  } catch {
    throw astray;
  }
  const toTable: Mapping = ([x, y]) => rows.map(([a, b, c]) => a! * x + b! * y + c!) as Point;
  // A page's pixels are square, and a sixth to a quarter of a millimetre wide. The next touch must not leave the page.
  const [origin, right, below] = [toTable([0, 0]), toTable([1, 0]), toTable([0, 1])];
  const sides = [distance(origin, right), distance(origin, below), distance(right, below) / Math.SQRT2];
  const isPage = Math.max(...sides) < Math.min(1.25 * Math.min(...sides), 0.35);
  if (!isPage || contacts.some(({ onPage, mm }) => distance(toTable(onPage), mm) > MOST_ASTRAY_MM)) throw astray;
  return toTable;
}
