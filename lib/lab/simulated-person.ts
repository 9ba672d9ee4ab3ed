import type { Point } from '../../contracts/messages/geometry.ts';
import { BED_MARKERS } from '../../contracts/rig/camera-model.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import { homeRig, inspectWorld, jogRig, teachRig } from '../../contracts/subjects/index.ts';
import type { Bus } from '../bus/bus.ts';
import type { Random } from '../geometry/random.ts';

/** How far off, along each axis, a tip can be and still look centred on the marker's cross. */
const EYESIGHT_MM = 0.15;
const CLOSE_ENOUGH_MM = 0.04;
const MAX_JOGS = 60;

interface Jogging {
  /** Where the tip really is, which only a person sees. */
  tip(): Pose | Promise<Pose>;
  jog(by: Partial<Pose>): Promise<unknown>;
}

/** First across, and then down. */
export async function jogOnto(centre: Point, random: Pick<Random, 'between'>, machine: Jogging): Promise<void> {
  const [x, y] = centre.map((mm) => mm + random.between(-EYESIGHT_MM, EYESIGHT_MM)) as Point;
  for (let jogs = 0; jogs < MAX_JOGS; jogs++) {
    const tip = await machine.tip();
    const across = { xMm: x - tip.xMm, yMm: y - tip.yMm };
    const isAbove = Math.hypot(across.xMm, across.yMm) < CLOSE_ENOUGH_MM;
    if (isAbove && tip.zMm < CLOSE_ENOUGH_MM) break;
    await machine.jog(isAbove ? { zMm: -Math.min(1, tip.zMm) } : across);
  }
}

/** Does on a simulated rig what "tablehand teach markers" asks of a person: by eye, and by jogging alone. */
export async function touchBedMarkers(bus: Bus, rig: string, random: Pick<Random, 'between'>): Promise<void> {
  const address = { rig };
  const world = () => bus.call(inspectWorld, address, {});
  await bus.call(homeRig, address, address);
  for (const colour of BED_MARKERS) {
    await jogOnto((await world()).bedMarkers[colour], random, {
      tip: async () => (await world()).head,
      jog: (by) => bus.call(jogRig, address, { rig, by }),
    });
    await bus.call(teachRig, address, { rig, lesson: { what: 'bed-marker', colour } });
  }
}
