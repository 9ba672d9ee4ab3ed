import type { Random } from '../../../lib/geometry/random.ts';
import type { Colour } from '../../../lib/simulation/camera/render.ts';
import type { View } from './view.ts';

export const SURFACES = { dark: [52, 52, 55], light: [222, 220, 212], wood: [168, 118, 72] } satisfies Record<
  string,
  Colour
>;
export type Surface = keyof typeof SURFACES;

/** The brightness of each pixel of the bare table, around 1: uneven light, and the grain of wood. */
export function tableShades(
  table: Surface,
  { widthPx, heightPx, pxPerMm }: Omit<View, 'centreMm'>,
  random: Random,
): Float32Array {
  const turn = random.between(0, Math.PI);
  const [cos, sin] = [Math.cos(turn) / pxPerMm, Math.sin(turn) / pxPerMm];
  const rings = Float32Array.from({ length: 1024 }, () => (table === 'wood' ? 1.08 - 0.35 * random.next() ** 3 : 1));
  const waves = Float32Array.from({ length: 4096 }, (_, mm) => 2 * Math.sin(mm / 37) + Math.sin(mm / 13));
  const [slopeX, slopeY] = [random.between(-0.2, 0.2), random.between(-0.2, 0.2)];
  const shades = new Float32Array(widthPx * heightPx);
  for (let y = 0; y < heightPx; y++) {
    for (let x = 0; x < widthPx; x++) {
      const across = 4096 + x * cos + y * sin + waves[(2048 + y * cos - x * sin) & 4095]!;
      const share = across - (across | 0);
      const grain = rings[across & 1023]! * (1 - share) + rings[(across + 1) & 1023]! * share;
      shades[y * widthPx + x] = grain * (1 + slopeX * (x / widthPx - 0.5) + slopeY * (y / heightPx - 0.5));
    }
  }
  return shades;
}
