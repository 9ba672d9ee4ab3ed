import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Perspective } from '../../../lib/camera-model/perspective.ts';
import { restingOf } from '../rules/resting.ts';
import { lengthOf } from '../rules/segments.ts';
import type { PileScene } from '../schemas/scene.ts';

/** Heights need places, and places need heights; the first guess is that all lie on the table. */
const ROUNDS = 3;

/** The pile from straight above, in the table's millimetres. A slanting camera shows a raised end where it is not. */
export function topViewOf(seen: PileScene, perspective: Perspective): PileScene {
  let heightsMm: (stick: number) => Point = () => [0, 0];
  for (let round = 1; ; round++) {
    const sticks = seen.sticks.map((stick, place) => {
      const [aMm, bMm] = heightsMm(place);
      const ends = { a: perspective.pointAt(stick.a, aMm), b: perspective.pointAt(stick.b, bMm) };
      return { ...stick, ...ends, widthPx: (stick.widthPx * lengthOf(ends)) / lengthOf(stick) };
    });
    const above = { ...seen, sticks };
    if (round === ROUNDS) return above;
    const { statics, thickness } = restingOf(above);
    heightsMm = (place) => [0, 1].map((end) => (statics.heightOf(place, end) + 0.5) * thickness) as Point;
  }
}
