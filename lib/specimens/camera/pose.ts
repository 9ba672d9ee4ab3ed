import { clamp, type Mapping, type Point, radians, rotate } from '../../../contracts/messages/geometry.ts';
import { boxRound } from '../../imaging/grid/lattice.ts';
import { type Dice, noise } from '../dice.ts';
import type { Specimen } from '../specimen.ts';
import type { Subject } from './subject.ts';

/** A pinhole that looks at the middle of the subject, where a pixel of the canvas is 1 wide. */
export interface Pose {
  project(at: Point, height: number): Point;
  /** NaN above the horizon. */
  back: Mapping;
}

/** `daring` runs from 1 down to 0, at which the camera looks straight down. */
export function anyPose(specimen: Specimen, subject: Subject, dice: Dice, daring: number): Pose {
  const { left, top, right, bottom } = boxRound(subject.outline);
  const middle: Point = [(left + right) / 2, (top + bottom) / 2];
  const span = Math.hypot(right - left, bottom - top);
  const { tilt, bearing, roll } = anyAngles(specimen, dice);
  const [sin, cos] = [Math.sin(tilt * daring), Math.cos(tilt * daring)];
  const away = span * dice.scale(1, 3.5);
  const isCurved = specimen.medium === 'paper' && dice.chance(0.7);
  const lift = isCurved ? anyCurve(dice, span) : () => 0;

  return {
    project([x, y], height) {
      const flat: Point = [x - middle[0], y - middle[1]];
      const up = height + lift(flat);
      const [across, near] = rotate(flat, -bearing);
      const gain = away / Math.max(away - near * sin - up * cos, away / 20);
      return rotate([across * gain, (near * cos - up * sin) * gain], bearing + roll);
    },
    back(seen) {
      const [u, v] = rotate(seen, -bearing - roll);
      const facing = away * cos + v * sin;
      if (facing < away / 20) return [NaN, NaN];
      let flat: Point = [0, 0];
      for (let turn = 0, up = 0; turn < (isCurved ? 6 : 1); turn++, up = lift(flat)) {
        const near = (v * (away - up * cos) + away * up * sin) / facing;
        flat = rotate([(u * (away - near * sin - up * cos)) / away, near], bearing);
      }
      return [flat[0] + middle[0], flat[1] + middle[1]];
    },
  };
}

function anyAngles({ medium }: Specimen, dice: Dice): { tilt: number; bearing: number; roll: number } {
  if (medium === 'file') {
    const roll = dice.chance(0.88) ? 0 : dice.chance(0.8) ? radians(dice.around(3)) : radians(90 * dice.whole(1, 3));
    return { tilt: 0, bearing: 0, roll };
  }
  const steepest = medium === 'solid' ? dice.pick([12, 35, 50, 62]) : dice.pick([10, 20, 35, 35, 45]);
  const widest = dice.pick([3, 3, 8, 8, 15, 25, 25, 180]);
  const roll = radians(dice.around(widest) + (dice.chance(0.05) ? 90 * dice.whole(1, 3) : 0));
  const fromBelow = dice.chance(medium === 'solid' ? 0.85 : 0.5);
  return {
    tilt: radians(steepest * dice.between(0.3, 1)),
    bearing: dice.around(fromBelow ? 0.25 : Math.PI) - roll,
    roll,
  };
}

/** A page's height: it bows, dives into a spine, is folded once and cockles. */
function anyCurve(dice: Dice, span: number): (at: Point) => number {
  const some = (share: number, most: number) => (dice.chance(share) ? dice.around(most) : 0);
  const axis = dice.pick([0, 0, 0, Math.PI / 2]) + dice.pick([0, Math.PI]) + dice.around(0.15);
  const [cos, sin] = [Math.cos(axis), Math.sin(axis)];
  const [bow, spine, fold, cockle] = [some(0.7, 0.4), Math.abs(some(0.4, 0.045)), some(0.3, 0.11), some(0.5, 0.012)];
  const [foldAt, foldsAcross, seed] = [dice.around(0.3), dice.chance(0.5), dice.between(0, 100)];
  return ([x, y]) => {
    const across = clamp((x * cos + y * sin) / span, -0.5, 0.5);
    const down = clamp((y * cos - x * sin) / span, -0.7, 0.7);
    const crease = Math.sqrt(((foldsAcross ? across : down) - foldAt) ** 2 + 0.0004);
    const waves = noise(across * 4 + seed, down * 4 + seed);
    return span * (bow * across ** 2 - spine * (2 * Math.max(across, 0)) ** 3 + fold * crease + cockle * waves);
  };
}
