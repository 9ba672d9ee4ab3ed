import { clamp, rounded } from '../../../contracts/messages/geometry.ts';
import type { Sighting } from '../../../contracts/rig/camera-model.ts';
import { mean } from '../../../lib/geometry/statistics.ts';
import type { Machine } from '../../../lib/head/arm.ts';
import { type Belief, combined, type Estimate, heightCues } from './height.ts';
import type { StoneRig } from './stone-rig.ts';
import type { Tread } from './tread.ts';

/** Less is left alone, and more would use up the clearance, however coarse the camera. */
const NOTICED_MM = [0.7, 2.2] as const;
const UNKNOWN_BIAS_MM = 1;
const PICTURES = { ofASlip: 3, ofTheBias: 4, ofDrift: 3 };
const DRIFT_MM = { onceSlipped: 0.4, otherwise: 1.2 };
/** Both steps together stay within what a cup gives. */
const DEEPER = { mm: 0.4, times: 2 };

/** Finds the height again when Z has slipped. */
export class HeightKeeper {
  hasSlipped = false;
  /** Whether the camera has vouched for the height since Z last moved. */
  isChecked = false;
  /** What the marker's size says while the head is parked: in the first pictures, and lately. */
  private readonly atFirst: number[] = [];
  private lately: number[] = [];
  private timesDeeper = 0;
  private readonly head: Machine['head'];
  private readonly eye: Machine['eye'];

  constructor(
    { head, eye }: Machine,
    private readonly rig: StoneRig,
    private readonly tread: Tread,
    private readonly reportSlip: (message: string) => Promise<void>,
  ) {
    this.head = head;
    this.eye = eye;
  }

  /** A firmware that has homed by a switch will not go below where it believes that to be. */
  get lowestZMm(): number {
    const { geometry, odometer } = this.head;
    return geometry.homing.z === 'switches' ? rounded(geometry.travel.zMm[0] + odometer.zLostMm + 0.1, 2) : -Infinity;
  }

  noteMove(): void {
    this.isChecked = this.hasServo;
  }

  /** Whether Z had slipped and was moved back, so that the picture is out of date. One suspects, and several measure. */
  async correct(first: Sighting): Promise<boolean> {
    const suspicion = this.isChecked ? undefined : this.estimate(first);
    if (!suspicion) return false;
    const isSlip = (mm: number) => Math.abs(mm) > clamp(2.5 * suspicion.errorMm, ...NOTICED_MM);
    const slips = [suspicion.slipMm];
    while (slips.length < PICTURES.ofASlip && isSlip(suspicion.slipMm)) {
      slips.push((this.estimate(await this.eye.sight()) ?? suspicion).slipMm);
    }
    const slipMm = mean(slips);
    this.isChecked = !isSlip(slipMm);
    if (this.isChecked) return false;

    this.hasSlipped = true;
    const message = `Z has slipped: the cup is ${Math.abs(slipMm).toFixed(1)} mm too ${slipMm > 0 ? 'high' : 'low'}.`;
    await this.reportSlip(message);
    const { zMm } = this.head.pose;
    await this.foundHigher(slipMm);
    await this.head.move('find the height again', [{ type: 'move', zMm: Math.max(zMm, this.lowestZMm) }]);
    return true;
  }

  noteParked(sighting: Sighting): void {
    const size = heightCues(this.rig.model, sighting, this.belief())?.bySize;
    if (!size || this.hasServo) return;
    if (this.biasMm === undefined) this.atFirst.push(size.slipMm);
    else this.lately = [...this.lately.slice(1 - 2 * PICTURES.ofDrift), size.slipMm - this.biasMm];
  }

  /** While parked: what small slips and the errors of corrections have added up to. */
  async correctDrift(): Promise<void> {
    for (let more = this.hasSlipped ? PICTURES.ofDrift - this.lately.length : 0; more > 0; more--) {
      this.noteParked(await this.eye.sight());
    }
    const driftMm = mean(this.lately);
    const noticedMm = this.hasSlipped ? DRIFT_MM.onceSlipped : DRIFT_MM.otherwise;
    if (this.lately.length >= PICTURES.ofDrift && Math.abs(driftMm) > noticedMm) await this.foundHigher(driftMm);
  }

  /** Picks that keep failing after a slip say what the camera cannot: the cup stops just short of the stones. */
  async pressDeeper(): Promise<void> {
    if (!this.hasSlipped || this.timesDeeper === DEEPER.times) return;
    this.timesDeeper++;
    await this.foundHigher(DEEPER.mm);
  }

  /** After homing, which is exact. */
  forgetSlips(): void {
    this.hasSlipped = false;
    this.timesDeeper = 0;
    this.atFirst.length = 0;
    this.lately = [];
  }

  private async foundHigher(byMm: number): Promise<void> {
    const { head } = this;
    await head.move('take the height from the camera', [
      { type: 'set-position', zMm: rounded(head.pose.zMm + byMm, 2) },
    ]);
    head.odometer.zLostMm += byMm;
    this.lately = [];
  }

  /** Undefined if the head's marker is not in view. */
  private estimate(sighting: Sighting): Estimate | undefined {
    const cues = heightCues(this.rig.model, sighting, this.belief());
    if (!cues?.bySize) return cues?.byPlace;
    const { biasMm } = this;
    const { slipMm, errorMm } = cues.bySize;
    const bySize =
      biasMm === undefined
        ? { slipMm, errorMm: Math.hypot(errorMm, UNKNOWN_BIAS_MM) }
        : { slipMm: slipMm - biasMm, errorMm };
    return combined([cues.byPlace, bySize]);
  }

  /** What the marker's size says when the height is right. */
  private get biasMm(): number | undefined {
    return this.atFirst.length < PICTURES.ofTheBias ? undefined : mean(this.atFirst) - this.timesDeeper * DEEPER.mm;
  }

  private belief(): Belief {
    return { carriage: this.head.carriage, zMm: this.head.pose.zMm, doubtMm: this.tread.doubtMm };
  }

  private get hasServo(): boolean {
    return this.head.geometry.homing.z === 'servo';
  }
}
