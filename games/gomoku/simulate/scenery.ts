import { clamp, type Point } from '../../../contracts/messages/geometry.ts';
import type { Vector } from '../../../contracts/rig/camera-model.ts';
import { dot, plus, unit } from '../../../lib/geometry/vectors.ts';
import type { Colour, Slab, Texture } from '../../../lib/simulation/camera/render.ts';
import { BLACK, box, disc, type Scenery } from '../../../lib/simulation/camera/scenery.ts';
import type { Viewpoint } from '../../../lib/simulation/facet.ts';
import type { Colour as Side } from '../rules/board.ts';
import { printOf, SHEET_INKS } from '../rules/layout.ts';
import { onSheet, type Sheet } from './sheet.ts';
import { type LyingStone, STONE_HEIGHT_MM } from './stones.ts';

/** `zMm` is the height of its underside. */
type StoneView = LyingStone & { zMm: number };

export interface BoardView {
  sheet: Sheet;
  stones: StoneView[];
}

/** The direction of the light: high up, behind and to the left. */
const LAMP: Vector = [-0.4, 0.3, 0.866];
const FLATNESS = 0.45;
const TEXTURE_PX = 48;
const BODIES: Record<Side, Texture> = { black: shaded([36, 36, 41]), white: shaded([240, 238, 230]) };

export function boardScenery({ sheet, stones }: BoardView, { eye }: Viewpoint): Scenery {
  const slabs = [...sheetSlabs(sheet), ...stones.flatMap((stone) => stoneSlabs(stone, sheet.stoneMm, eye))];
  return { slabs, tool: 'cup', topMm: STONE_HEIGHT_MM };
}

function sheetSlabs(sheet: Sheet): Slab[] {
  const { centre, angle, tray } = sheet;
  const { lines, stars, lineMm, starMm, paperMm } = printOf(sheet);
  const lengthMm = 2 * lines.at(-1)! + lineMm;
  const [[left, right], [front, back]] = [tray.xMm, tray.yMm];
  return [
    box(centre, 0.02, paperMm, paperMm, SHEET_INKS.paper, { angle }),
    ...lines.flatMap((at) => [
      box(onSheet(sheet, [at, 0]), 0.03, lineMm, lengthMm, SHEET_INKS.lines, { angle }),
      box(onSheet(sheet, [0, at]), 0.03, lengthMm, lineMm, SHEET_INKS.lines, { angle }),
    ]),
    ...stars.map((star) => disc(onSheet(sheet, star), 0.03, starMm, SHEET_INKS.lines)),
    box([(left + right) / 2, (front + back) / 2], 0.04, right - left, back - front, SHEET_INKS.tray),
  ];
}

/** Its shadow, its body, and the lamp's reflection, which lies where the surface faces half way to the camera. */
function stoneSlabs({ colour, at, zMm }: StoneView, diameterMm: number, eye: Vector): Slab[] {
  const middleMm = zMm + STONE_HEIGHT_MM / 2;
  const shadowAt = plus(at, [(-LAMP[0] / LAMP[2]) * middleMm, (-LAMP[1] / LAMP[2]) * middleMm]);
  const toEye = unit([eye[0] - at[0], eye[1] - at[1], eye[2] - middleMm]);
  const [x, y] = unit([toEye[0] + LAMP[0], toEye[1] + LAMP[1], FLATNESS * (toEye[2] + LAMP[2])]);
  const shineAt = plus(at, [(x * diameterMm) / 2, (y * diameterMm) / 2]);
  const shine = { softMm: 0.14 * diameterMm, opacity: 0.8 };
  return [
    disc(shadowAt, 0.2, diameterMm, BLACK, { softMm: 0.8 * middleMm, opacity: 0.4 }),
    disc(at, middleMm, diameterMm, BLACK, { paint: BODIES[colour] }),
    disc(shineAt, zMm + 0.9 * STONE_HEIGHT_MM, 0.17 * diameterMm, [255, 255, 252], shine),
  ];
}

/** A flattened sphere from above: matte shading, and a sheen on the lamp's side. */
function shaded(colour: Colour): Texture {
  const rgba = new Uint8Array(4 * TEXTURE_PX ** 2);
  for (let pixel = 0; pixel < TEXTURE_PX ** 2; pixel++) {
    const [x, down] = [pixel % TEXTURE_PX, Math.floor(pixel / TEXTURE_PX)].map(
      (px) => (2 * px + 1) / TEXTURE_PX - 1,
    ) as Point;
    const normal = unit([FLATNESS * x, -FLATNESS * down, Math.sqrt(Math.max(0.01, 1 - x * x - down * down))]);
    const lit = Math.max(0, dot(normal, LAMP));
    rgba.set([...colour.map((level) => clamp(level * (0.55 + 0.45 * lit) + 22 * lit ** 16, 0, 255)), 255], 4 * pixel);
  }
  return { width: TEXTURE_PX, height: TEXTURE_PX, rgba };
}
