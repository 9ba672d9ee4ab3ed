import type { Point } from '../../../contracts/geometry.ts';
import { restingOf } from '../../../contracts/sticks/resting.ts';
import type { PileScene } from '../../../contracts/sticks/scene.ts';
import { lengthOf } from '../../../contracts/sticks/segments.ts';
import type { Perspective } from '../perspective.ts';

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
