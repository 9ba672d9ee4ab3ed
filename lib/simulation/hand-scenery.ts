import { type Point, rotate } from '../../contracts/messages/geometry.ts';
import { plus } from '../geometry/vectors.ts';
import type { Colour, Slab } from './camera/render.ts';
import { BLACK, capsule } from './camera/scenery.ts';
import type { HandPose } from './hand.ts';

const SKINS: Colour[] = [
  [240, 202, 178],
  [224, 174, 140],
  [196, 146, 104],
  [150, 102, 70],
  [98, 66, 46],
];

const HEIGHT_MM = 14;
const SHADOW_Z_MM = 4.5;
const SHADOW_OFFSET_MM: Point = [10, -7];

/** Its ends are in millimetres from the fingertips: along the hand, and to its left. */
type Limb = [from: Point, to: Point, widthMm: number];

/** A right hand, from above, that holds something between two fingers. */
// prettier-ignore
const LIMBS: Limb[] = [
  [[-42, 28], [-72, 38], 18], [[-72, 38], [-122, 12], 23], // thumb
  [[-6, 8], [-40, 12], 15], [[-40, 12], [-88, 15], 17],
  [[-2, -6], [-38, -7], 15], [[-38, -7], [-84, -3], 17],
  [[-28, -26], [-52, -24], 15], [[-52, -24], [-88, -19], 17],
  [[-52, -42], [-96, -33], 14],
  [[-92, 6], [-128, 0], 40], [[-98, -22], [-130, -12], 40], // back
  [[-104, -8], [-420, -18], 56], // forearm
];
// prettier-ignore
const NAILS: Limb[] = [[[-41, 27.5], [-45, 29], 10], [[-4, 8], [-8, 8.5], 9], [[0, -6], [-4, -6], 9]];

export function handSlabs({ fingertips, angle, tone }: HandPose): Slab[] {
  const skin = SKINS[Math.floor(tone * SKINS.length)]!;
  const shade = (gain: number, glow = 0) => skin.map((level) => gain * level + glow) as Colour;
  const placed = (point: Point) => plus(fingertips, rotate(point, angle));
  const slabOf = ([from, to, widthMm]: Limb, zMm: number, paint: Colour, more?: Partial<Slab>) =>
    capsule(placed(from), placed(to), zMm, widthMm, paint, more);
  const limbSlabs = (limb: Limb) => {
    const [from, to, widthMm] = limb;
    const shadow = slabOf(limb, SHADOW_Z_MM, BLACK, { softMm: 8, opacity: 0.22 });
    return [
      { ...shadow, centre: plus(shadow.centre, SHADOW_OFFSET_MM) },
      // A paler core on a darker rim makes a limb look round, and hides the seams between limbs.
      slabOf(limb, HEIGHT_MM, shade(0.78)),
      slabOf([from, to, 0.66 * widthMm], HEIGHT_MM + 0.1, skin, { softMm: 0.34 * widthMm }),
    ];
  };
  return [...LIMBS.flatMap(limbSlabs), ...NAILS.map((nail) => slabOf(nail, HEIGHT_MM + 0.2, shade(0.85, 42)))];
}
