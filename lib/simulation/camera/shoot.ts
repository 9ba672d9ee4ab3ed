import { pluginOf } from '../../../contracts/games/installed.ts';
import type { Faults } from '../../../contracts/lab/simulation.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { loadFacet } from '../../games/facets.ts';
import type { Simulation } from '../facet.ts';
import { handSlabs } from '../hand-scenery.ts';
import type { HandPose } from '../hand.ts';
import type { SimulatorSettings } from '../settings.ts';
import { Easel } from './easel.ts';
import { cameraShift, frameShift, mountedLens } from './mounting.ts';
import type { Pixels } from './pixels.ts';
import type { Slab } from './render.ts';
import { bedSlabs, DESK, headSlabs, type Scenery } from './scenery.ts';
import { type Exposure, Sensor } from './sensor.ts';

/** Everything that can differ between two pictures. */
export interface Moment {
  /** Absent if the bed is bare. */
  game?: string;
  /** The view of its tabletop. */
  table?: unknown;
  head: Pose;
  hand?: HandPose;
  faults: Pick<Faults, 'cameraBumpDeg' | 'markerGlare'>;
}

interface Shot {
  settings: SimulatorSettings;
  moment: Moment;
}

const EXPOSURE: Exposure = {
  // A window to one side, and a lens that darkens the corners.
  light: (u, v) => (0.92 - 0.2 * u - 0.1 * v) * (1 - 0.16 * (u * u + v * v)),
  tint: [1.03, 1, 0.95],
  blurPx: 0.6,
  noise: 3,
  jpegQuality: 78,
  seed: 0,
};
/** Below this lie the bed, and what is printed or stuck on it. */
const FLOOR_MM = 0.15;
/** Keeps the head's shadow out of the layer of the things on the bed, which can be costly to paint again. */
const HAIR_MM = 0.005;

const BARE: Scenery = { slabs: [], tool: 'none', topMm: 0.2 };

/** Kept, with its rays and its layers, until the camera is knocked. */
let mounted: { bumpDeg: number; easel: Easel; sensor: Sensor } | undefined;

/** A JPEG. Shots are taken one at a time, and all with the same settings. */
export async function shoot({ settings, moment }: Shot): Promise<Buffer> {
  const { cameraBumpDeg: bumpDeg, markerGlare } = moment.faults;
  if (mounted?.bumpDeg !== bumpDeg) {
    const lens = mountedLens(settings, bumpDeg);
    mounted = { bumpDeg, easel: new Easel(lens, DESK), sensor: new Sensor(lens.spec, EXPOSURE) };
  }
  const { easel, sensor } = mounted;
  const { lens } = easel;
  const [dx, dy] = cameraShift(settings, moment.head);
  const asSeen = (slab: Slab): Slab => ({ ...slab, centre: [slab.centre[0] - dx, slab.centre[1] - dy] });

  const [x, y, z] = lens.position;
  const hasMachine = settings.simFirmware !== 'none';
  const pxPerMm = (1.3 * lens.focalPx) / settings.simCameraHeightMm;
  const plugin = pluginOf(moment.game);
  const simulation = plugin && (await loadFacet<Simulation>(plugin, 'simulate'));
  const scenery = await simulation?.scenery(moment.table, { eye: [x + dx, y + dy, z], pxPerMm, hasMachine });
  const { slabs: laid, tool, topMm, relief } = scenery ?? BARE;
  const head = hasMachine ? headSlabs(moment.head, tool, topMm + 2 * HAIR_MM, markerGlare) : [];
  const hand = moment.hand ? handSlabs(moment.hand) : [];
  const slabs = [...bedSlabs(frameShift(settings, moment.head)[1]), ...laid, ...hand, ...head];
  const raised = relief && { of: [relief.of, dx, dy], paint: (pixels: Pixels) => relief.paint(pixels, lens, [dx, dy]) };
  return sensor.shoot(easel.paint(slabs.map(asSeen), [FLOOR_MM, topMm + HAIR_MM], raised));
}
