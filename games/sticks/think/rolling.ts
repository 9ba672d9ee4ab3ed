import { clamp } from '../../../contracts/messages/geometry.ts';
import { lengthOf, type Segment } from '../rules/segments.ts';
import type { Statics } from '../rules/statics.ts';

/** The slope down which a free stick starts to roll, and the friction of a stick that presses on it. */
const ROLLING_RESISTANCE = 0.05;
const FRICTION = 0.5;
/** Sticks at a shallower angle than this lie in each other's length, and the slope between them means little. */
const MIN_SINE = 0.15;

/** For each stick, the chance that it rolls sideways down those that it rests on. */
export function rollingChances(sticks: Segment[], weights: number[], thickness: number, statics: Statics): number[] {
  const lengths = sticks.map(lengthOf);
  const slopeOf = (stick: number) =>
    ((statics.heightOf(stick, 1) - statics.heightOf(stick, 0)) * thickness) / lengths[stick]!;
  const pulls = sticks.map(() => 0);
  const holds = weights.map((weight) => ROLLING_RESISTANCE * weight);
  for (const { contact, force } of statics.loaded()) {
    const { top, bottom } = contact;
    const [upper, lower] = [sticks[top]!, sticks[bottom]!];
    const [ux, uy] = [upper.b[0] - upper.a[0], upper.b[1] - upper.a[1]];
    const [lx, ly] = [lower.b[0] - lower.a[0], lower.b[1] - lower.a[1]];
    const scale = lengths[top]! * lengths[bottom]!;
    const [cosine, sine] = [(ux * lx + uy * ly) / scale, (ux * ly - uy * lx) / scale];
    // Moving sideways shifts the contact along both sticks, and so up or down both slopes.
    const rise = (slopeOf(bottom) - slopeOf(top) * cosine) / Math.max(MIN_SINE, Math.abs(sine));
    pulls[top]! += Math.sign(sine) * force * rise;
    holds[bottom]! += FRICTION * force;
  }
  return pulls.map((pull, stick) => clamp(Math.abs(pull) / holds[stick]! - 0.7, 0, 0.9));
}
