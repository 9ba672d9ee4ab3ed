import { Failure } from '../../contracts/messages/failure.ts';
import { fitHomography, type Mapping, type Point, rectangle } from '../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../contracts/pictures/frame.ts';
import { pixelsToMillimetres } from '../../contracts/rig/calibration.ts';
import { beyondTravel, isInArea, type RigGeometry } from '../../contracts/rig/rig.ts';
import { USUAL_OBJECT } from '../../contracts/rig/tool.ts';
import type { Scene } from '../../games/puzzles/schemas/scene.ts';
import { bend, project, tablePoint } from './projection.ts';

const NEWTON_ROUNDS = 6;

export function touchHeightOf({ tool }: RigGeometry): number {
  if (tool.touchZMm !== undefined) return tool.touchZMm;
  const height = `The height at which the ${tool.type} touches a ${USUAL_OBJECT[tool.type]}`;
  throw new Failure('not-calibrated', `${height} is not known.`).withRemedy('teach');
}

/** Says what a rig lacks before it can play. */
export function requireCalibrated(geometry: RigGeometry): void {
  touchHeightOf(geometry);
  if (geometry.calibration || geometry.cameraModel) return;
  throw new Failure('not-calibrated', 'The camera is not calibrated.').withRemedy('teach', 'calibrate');
}

export function requireReach([xMm, yMm]: Point, { travel, playArea }: RigGeometry, what: string): void {
  const outside = playArea && !isInArea({ xMm, yMm }, playArea) && `X ${xMm} Y ${yMm} mm is outside the play area`;
  const reason = beyondTravel({ xMm, yMm }, travel) ?? outside;
  if (reason) throw new Failure('out-of-reach', `${what} is out of reach (${reason}); it must lie nearer the middle.`);
}

/** From a picture that was taken with the carriage here, to the table at the touch height. */
export function pictureToTable(picture: PictureSize, geometry: RigGeometry, carriage: Point): Mapping {
  requireCalibrated(geometry);
  const { cameraModel, calibration, table } = geometry;
  if (cameraModel) return (pixel) => tablePoint(cameraModel, pixel, picture, touchHeightOf(geometry), carriage);

  // A table that stands elsewhere than it did for the calibration has slid under a fixed camera.
  const slide = (axis: 'x' | 'y', mm: number) =>
    table.movesIn.includes(axis) && !table.carriesCamera ? mm - calibration!.takenAt[`${axis}Mm`] : 0;
  const toMm = pixelsToMillimetres(calibration!, picture);
  return (pixel) => {
    const [x, y] = toMm(pixel);
    return [x + slide('x', carriage[0]), y + slide('y', carriage[1])];
  };
}

export const canMap = ({ cameraModel, calibration, tool }: RigGeometry): boolean =>
  !!cameraModel || (!!calibration && tool.touchZMm !== undefined);

/** The other way round. A calibration by hand is inverted by Newton's method. */
export function tableToPicture(picture: PictureSize, geometry: RigGeometry, carriage: Point): Mapping {
  const { cameraModel: model, tool } = geometry;
  if (model) return (point) => bend(model, project(model, [...point, tool.touchZMm ?? 0], carriage), picture);
  const toTable = pictureToTable(picture, geometry, carriage);
  return (target) => {
    let [u, v] = [picture.widthPx / 2, picture.heightPx / 2];
    for (let round = 0; round < NEWTON_ROUNDS; round++) {
      const [x, y] = toTable([u, v]);
      const [right, below] = [toTable([u + 1, v]), toTable([u, v + 1])];
      const [a, b, c, d] = [right[0] - x, below[0] - x, right[1] - y, below[1] - y];
      const [dx, dy] = [target[0] - x, target[1] - y];
      [u, v] = [u + (d * dx - b * dy) / (a * d - b * c), v + (a * dy - c * dx) / (a * d - b * c)];
    }
    return [u, v];
  };
}

/** From grid units to table millimetres. Unless told otherwise, the scene was seen from the look pose. */
export function gridToTable(scene: Scene, geometry: RigGeometry, carriage?: Point): Mapping {
  const toTable = pictureToTable(scene.picture, geometry, carriage ?? [geometry.look.xMm, geometry.look.yMm]);
  return fitHomography(rectangle(scene.width, scene.height), scene.corners.map(toTable));
}
