import { type Point, rotate } from '../../../contracts/messages/geometry.ts';
import { seededRandom } from '../../../lib/geometry/random.ts';
import type { Lens } from '../../../lib/simulation/camera/lens.ts';
import type { Pixels } from '../../../lib/simulation/camera/pixels.ts';
import type { Colour, Slab, Texture } from '../../../lib/simulation/camera/render.ts';
import { box, type Scenery } from '../../../lib/simulation/camera/scenery.ts';
import type { Viewpoint } from '../../../lib/simulation/facet.ts';
import { lampOf, type Look, paintSticks } from './draw.ts';
import type { Stance } from './fingers.ts';
import type { LyingStick, Place } from './pile.ts';
import type { StickSet } from './sets.ts';
import { middleOf, sidesOf } from '../../../contracts/rig/areas.ts';
import { SURFACES, tableShades } from './surfaces.ts';

export interface PileView {
  set: StickSet;
  look: Look;
  /** The one in the jaws too. */
  sticks: LyingStick[];
  inBin: number;
  jaws?: Stance;
}

/** The mat reaches a little beyond what is read of it. */
const MAT_MARGIN_MM = 2.5;
const MAT_Z_MM = 0.12;
const GRAIN_PX_PER_MM = 1.5;
const BIN: Colour = [96, 88, 80];
const STEEL: Colour = [190, 194, 202];
/** Up to where the carriage begins. */
const FINGER_SLICES = { count: 15, apartMm: 2 };
/** Without a machine there is nothing else for the camera to see. */
const WHOLE_VIEW_MM = 1000;

export function pileScenery({ set, look, sticks, inBin, jaws }: PileView, { hasMachine }: Viewpoint): Scenery {
  const [width, depth] = sidesOf(set.mat).map((mm) => (hasMachine ? mm + 2 * MAT_MARGIN_MM : WHOLE_VIEW_MM)) as Point;
  const grain = look.table === 'wood' && { paint: grainOf(width, depth, look.seed) };
  const mat = box(middleOf(set.mat), MAT_Z_MM, width, depth, SURFACES[look.table], { ...grain });
  const bin = box(middleOf(set.bin), MAT_Z_MM, ...sidesOf(set.bin), BIN, { cornerMm: 3 });
  const all = [...sticks, ...binned(set, inBin)];
  return {
    slabs: hasMachine ? [mat, bin, ...(jaws ? fingerSlabs(jaws, set) : [])] : [mat],
    tool: 'none',
    topMm: 0.2,
    relief: { of: [all, look], paint: (pixels, lens, shift) => paintPile(pixels, lens, shift, all, set, look) },
  };
}

function paintPile(pixels: Pixels, lens: Lens, [dx, dy]: Point, sticks: LyingStick[], set: StickSet, look: Look): void {
  const shown = sticks.flatMap(({ id, a, b }) => {
    const [from, to] = [a, b].map(([x, y, z]) => lens.project([x - dx, y - dy], z));
    if (!from || !to) return [];
    const middle = [(a[0] + b[0]) / 2 - dx, (a[1] + b[1]) / 2 - dy, (a[2] + b[2]) / 2];
    const depthMm = middle.reduce((sum, mm, axis) => sum + (mm - lens.position[axis]!) * lens.axes[2][axis]!, 0);
    // One scale for all heights, or a near stick would pass through a far one.
    const zPx = (zMm: number) => (zMm * lens.focalPx) / lens.spec.heightMm;
    const radius = (set.thicknessMm * lens.focalPx) / depthMm / 2;
    return [{ id, a: [...from, zPx(a[2])] as Place, b: [...to, zPx(b[2])] as Place, radius }];
  });
  const rgba = new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, 4 * pixels.length);
  paintSticks(rgba, lens.spec, shown, lampOf(seededRandom(look.seed)), look.paint);
}

let latestGrain: { key: string; texture: Texture } | undefined;

function grainOf(widthMm: number, depthMm: number, seed: number): Texture {
  const key = [widthMm, depthMm, seed].join();
  if (latestGrain?.key === key) return latestGrain.texture;
  const [width, height] = [widthMm, depthMm].map((mm) => Math.ceil(mm * GRAIN_PX_PER_MM)) as Point;
  const view = { widthPx: width, heightPx: height, pxPerMm: GRAIN_PX_PER_MM };
  const shades = tableShades('wood', view, seededRandom(seed));
  const rgba = new Uint8Array(4 * shades.length).map((_, at) => (SURFACES.wood[at & 3] ?? 0) * shades[at >> 2]! || 255);
  return (latestGrain = { key, texture: { width, height, rgba } }).texture;
}

/** Side by side, and then in further layers. */
function binned({ bin, lengthMm, thicknessMm }: StickSet, count: number) {
  const perLayer = Math.floor(sidesOf(bin)[1] / thicknessMm) - 2;
  return Array.from({ length: count }, (_, index): LyingStick => {
    const x = middleOf(bin)[0] + 3 * thicknessMm * Math.sin(7 * index);
    const y = bin.yMm[0] + thicknessMm * (1.5 + (index % perLayer));
    const z = thicknessMm * (0.5 + Math.floor(index / perLayer));
    return { id: index, a: [x - lengthMm / 2, y, z], b: [x + lengthMm / 2, y, z] };
  });
}

function fingerSlabs({ tip: [x, y, z], radians, facesMm }: Stance, { jawsMm }: StickSet): Slab[] {
  return facesMm.flatMap((faceMm, side) => {
    const [dx, dy] = rotate([0, faceMm + (side - 0.5) * jawsMm.thickness], radians);
    return Array.from({ length: FINGER_SLICES.count }, (_, slice) =>
      box([x + dx, y + dy], z + 0.25 + slice * FINGER_SLICES.apartMm, jawsMm.width, 2 * jawsMm.thickness, STEEL, {
        angle: radians,
      }),
    );
  });
}
