import { pixelsToMillimetres } from '../../contracts/calibration.ts';
import { fitHomography, type Mapping, rectangle } from '../../contracts/geometry.ts';
import type { RigGeometry } from '../../contracts/rig.ts';
import type { Scene } from '../../contracts/scene.ts';

/** From grid units to table millimetres, for a scene that was seen from the look pose. */
export function gridToTable(scene: Scene, { calibration, table, look }: RigGeometry): Mapping {
  // A table that stands elsewhere than it did for the calibration has slid under a fixed camera.
  const slide = (axis: 'x' | 'y') =>
    table.movesIn.includes(axis) && !table.carriesCamera ? look[`${axis}Mm`] - calibration.takenAt[`${axis}Mm`] : 0;
  const corners = scene.corners.map(pixelsToMillimetres(calibration, scene.picture));
  return fitHomography(
    rectangle(scene.width, scene.height),
    corners.map(([x, y]) => [x + slide('x'), y + slide('y')]),
  );
}
