import { rounded } from '../../../contracts/messages/geometry.ts';
import { TAUGHT_DEPTH_MM } from '../../../contracts/rig/motion.ts';

const DEEPER_MM = 0.25;
const LIGHTER_MM = 0.4;

/**
 * A slow Z axis taps less deeply than it was taught, to be off the screen in time. Nobody can teach a height to a tenth
 * of a millimetre, so what the screen makes of the taps corrects their depth.
 */
export class TapDepth {
  deeperMm = 0;

  /** Several rounds of taps have changed nothing, which chance does not explain. */
  missed(): void {
    this.shift(DEEPER_MM);
  }

  /** The screen took a tap for a long press. */
  held(): void {
    this.shift(-LIGHTER_MM);
  }

  private shift(mm: number): void {
    this.deeperMm = Math.min(rounded(this.deeperMm + mm, 2), TAUGHT_DEPTH_MM);
  }
}
