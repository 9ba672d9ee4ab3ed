import type { Point } from '../../contracts/messages/geometry.ts';
import { BED_MARKERS } from '../../contracts/rig/camera-model.ts';
import { homeRig, inspectWorld, jogRig, teachRig } from '../../contracts/subjects/index.ts';
import type { Bus } from '../bus/bus.ts';

interface Random {
  between(low: number, high: number): number;
}

/** How far off, along each axis, a tip can be and still look centred on the marker's cross. */
const EYESIGHT_MM = 0.15;
export const CLOSE_ENOUGH_MM = 0.04;
export const MAX_JOGS = 60;

export const aimAtMarker = (centre: Point, random: Random): Point =>
  centre.map((mm) => mm + random.between(-EYESIGHT_MM, EYESIGHT_MM)) as Point;

/** Does on a simulated rig what "tablehand teach markers" asks of a person: by eye, and by jogging alone. */
export async function touchBedMarkers(bus: Bus, rig: string, random: Random): Promise<void> {
  const address = { rig };
  const world = () => bus.call(inspectWorld, address, {});
  await bus.call(homeRig, address, address);
  for (const colour of BED_MARKERS) {
    const { bedMarkers } = await world();
    const [x, y] = aimAtMarker(bedMarkers[colour], random);
    for (let jogs = 0; jogs < MAX_JOGS; jogs++) {
      const { head } = await world();
      const across = { xMm: x - head.xMm, yMm: y - head.yMm };
      const isAbove = Math.hypot(across.xMm, across.yMm) < CLOSE_ENOUGH_MM;
      if (isAbove && head.zMm < CLOSE_ENOUGH_MM) break;
      await bus.call(jogRig, address, { rig, by: isAbove ? { zMm: -Math.min(1, head.zMm) } : across });
    }
    await bus.call(teachRig, address, { rig, lesson: { what: 'bed-marker', colour } });
  }
}
