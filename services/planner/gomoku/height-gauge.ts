import type { CameraModel, Sighting } from '../../../contracts/camera-model.ts';
import { clamp } from '../../../contracts/geometry.ts';
import { type Belief, combined, type Estimate, heightCues } from './height.ts';

/** Less is left alone, and more would use up the clearance, however coarse the camera. */
const NOTICED_MM = [0.7, 2.2] as const;
const UNKNOWN_BIAS_MM = 1;
const PICTURES_FOR_BIAS = 4;
const DRIFT_MM = { onceSlipped: 0.4, otherwise: 1.2 };

const meanOf = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Tells when Z has slipped, and by how much. */
export class HeightGauge {
  hasSlipped = false;
  /** What the marker's size says while the head is parked: in the first pictures, and since it last moved. */
  private readonly atFirst: number[] = [];
  private lately: number[] = [];

  constructor(private readonly model: CameraModel) {}

  /** Undefined if the head's marker is not in view. */
  estimate(sighting: Sighting, belief: Belief): Estimate | undefined {
    this.lately = [];
    const cues = heightCues(this.model, sighting, belief);
    if (!cues?.bySize) return cues?.byPlace;
    const { slipMm, errorMm } = cues.bySize;
    const bySize = this.knowsBias
      ? { slipMm: slipMm - meanOf(this.atFirst), errorMm }
      : { slipMm, errorMm: Math.hypot(errorMm, UNKNOWN_BIAS_MM) };
    return combined([cues.byPlace, bySize]);
  }

  isSlip({ slipMm, errorMm }: Estimate): boolean {
    return Math.abs(slipMm) > clamp(2.5 * errorMm, ...NOTICED_MM);
  }

  noteParked(sighting: Sighting, belief: Belief): void {
    const size = heightCues(this.model, sighting, belief)?.bySize;
    if (!size) return;
    if (this.knowsBias) this.lately = [...this.lately.slice(-2 * PICTURES_FOR_BIAS), size.slipMm];
    else this.atFirst.push(size.slipMm);
  }

  /** What small slips and their corrections have added up to, if that is worth correcting. */
  takeDriftMm(): number | undefined {
    const { lately } = this;
    this.lately = [];
    const driftMm = meanOf(lately) - meanOf(this.atFirst);
    const noticedMm = this.hasSlipped ? DRIFT_MM.onceSlipped : DRIFT_MM.otherwise;
    return lately.length >= 3 && Math.abs(driftMm) > noticedMm ? driftMm : undefined;
  }

  private get knowsBias(): boolean {
    return this.atFirst.length === PICTURES_FOR_BIAS;
  }
}
