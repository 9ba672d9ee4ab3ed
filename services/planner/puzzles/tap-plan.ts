import { Failure } from '../../../contracts/failure.ts';
import { type Point, rounded } from '../../../contracts/geometry.ts';
import { beyondTravel, type RigGeometry } from '../../../contracts/rig.ts';
import { type Decision, pointOf, type Scene } from '../../../contracts/scene.ts';
import { shortRoute } from '../route.ts';
import { gridToTable } from '../table-mapping.ts';

/** Taps that follow each other on one spot. */
export interface Visit {
  inGrid: Point;
  at: Point;
  taps: number;
}

/** Fails before the first tap if any of them is out of reach. */
export function planTaps(scene: Scene, { gestures, anyOrder }: Decision, geometry: RigGeometry): Visit[] {
  const toTable = gridToTable(scene, geometry);
  const visits: Visit[] = [];
  for (const inGrid of gestures.map(pointOf)) {
    const previous = visits.at(-1);
    if (previous?.inGrid[0] === inGrid[0] && previous.inGrid[1] === inGrid[1]) {
      previous.taps++;
      continue;
    }
    const [xMm, yMm] = toTable(inGrid).map((mm) => rounded(mm, 2)) as Point;
    const beyond = beyondTravel({ xMm, yMm }, geometry.travel);
    if (beyond) throw new Failure('out-of-reach', `Part of the puzzle is out of reach (${beyond}); move the phone.`);
    visits.push({ inGrid, at: [xMm, yMm], taps: 1 });
  }
  return anyOrder ? shortRoute([geometry.look.xMm, geometry.look.yMm], visits) : visits;
}
