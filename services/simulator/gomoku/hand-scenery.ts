import { between, distance, type Point, rotate } from '../../../contracts/geometry.ts';
import type { Colour, Slab } from '../camera/render.ts';
import { BLACK, box } from '../camera/scenery.ts';
import type { HandPose } from './hand.ts';
import { plus } from './sheet.ts';
import { STONE_HEIGHT_MM } from './stones.ts';

const SKINS: Colour[] = [
  [240, 202, 178],
  [224, 174, 140],
  [196, 146, 104],
  [150, 102, 70],
  [98, 66, 46],
];

/** Its ends are in millimetres from the fingertips: along the hand, and to its left. */
type Limb = [from: Point, to: Point, widthMm: number, zMm: number];

/** A right hand that holds a stone between two fingers, from the lowest part up. */
// prettier-ignore
const LAYERS: Limb[][] = [
  [[[-42, 28], [-72, 38], 18, 10], [[-72, 38], [-112, 22], 23, 10]], // thumb
  [[[-52, -42], [-88, -34], 14, 11]],
  [[[-28, -26], [-52, -24], 15, 12], [[-52, -24], [-84, -19], 17, 12]],
  [[[-6, 6], [-40, 11], 15, 13], [[-40, 11], [-80, 14], 17, 13]],
  [[[-2, -6], [-38, -7], 15, 14], [[-38, -7], [-80, -3], 17, 14]],
  [[[-92, 4], [-128, 0], 42, 16], [[-96, -21], [-130, -12], 42, 16], [[-135, -6], [-220, -10], 52, 16], [[-215, -10], [-420, -18], 62, 16]], // back and forearm
];
// prettier-ignore
const NAILS: Limb[] = [[[-4, 6], [-8, 6.5], 9, 13.2], [[0, -6], [-4, -6], 9, 14.2], [[-41, 27.5], [-45, 29], 10, 10.2]];

export function handSlabs({ fingertips, angle, tone }: HandPose): Slab[] {
  const skin = SKINS[Math.floor(tone * SKINS.length)]!;
  const shade = (gain: number, glow = 0) => skin.map((level) => gain * level + glow) as Colour;
  const capsule = ([from, to, widthMm, zMm]: Limb, paint: Colour, more?: Partial<Slab>) => {
    const centre = plus(fingertips, rotate(between(from, to, 0.5), angle));
    const turn = angle + Math.atan2(to[1] - from[1], to[0] - from[0]);
    return box(centre, zMm, distance(from, to) + widthMm, widthMm, paint, {
      angle: turn,
      cornerMm: widthMm / 2,
      ...more,
    });
  };
  const shadowOf = (limb: Limb) => {
    const slab = capsule(limb, BLACK, { zMm: STONE_HEIGHT_MM, softMm: 10, opacity: 0.22 });
    return { ...slab, centre: plus(slab.centre, [0.7 * limb[3], -0.5 * limb[3]]) };
  };
  // A paler core on a darker rim makes a limb look round, and hides the seams within a layer.
  const coreOf = ([from, to, widthMm, zMm]: Limb) =>
    capsule([from, to, 0.66 * widthMm, zMm + 0.1], skin, { softMm: 0.34 * widthMm });
  return [
    ...LAYERS.flat().flatMap((limb) => [shadowOf(limb), capsule(limb, shade(0.78)), coreOf(limb)]),
    ...NAILS.map((nail) => capsule(nail, shade(0.85, 42))),
  ];
}
