import { Failure } from '../../contracts/messages/failure.ts';
import { fitHomography, type Mapping, type Point, rectangle, rounded } from '../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../contracts/pictures/frame.ts';
import { pixelsToMillimetres } from '../../contracts/rig/calibration.ts';
import { beyondTravel, isInArea, type PlayArea, type RigGeometry } from '../../contracts/rig/rig.ts';
import { USUAL_OBJECT } from '../../contracts/rig/tool.ts';
import type { Picture, Surface } from '../table/table.ts';
import { Perspective } from './perspective.ts';
import { bend, project, tablePoint } from './projection.ts';

const NEWTON_ROUNDS = 6;
const USUAL_SIDE_MM = 220;

/** What a camera that nobody has measured is taken to see, in the middle of its picture. */
export const UNMEASURED_AREA: PlayArea = { xMm: [0, USUAL_SIDE_MM], yMm: [0, USUAL_SIDE_MM] };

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

/** The point as a motion names it. Fails if the tool may not go there. */
export function withinReach(point: Point, { travel, playArea }: RigGeometry, what: string): Point {
  const [xMm, yMm] = point.map((mm) => rounded(mm, 2)) as Point;
  const outside = playArea && !isInArea({ xMm, yMm }, playArea) && `X ${xMm} Y ${yMm} mm is outside the play area`;
  const reason = beyondTravel({ xMm, yMm }, travel) ?? outside;
  if (reason) throw new Failure('out-of-reach', `${what} is out of reach (${reason}); it must lie nearer the middle.`);
  return [xMm, yMm];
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

/** Both ways, on any rig. */
export function mappingsOf(size: PictureSize, geometry?: RigGeometry, carriage?: Point): Omit<Picture, 'frame'> {
  if (!geometry || !carriage || !canMap(geometry)) {
    const pxPerMm = Math.min(size.widthPx, size.heightPx) / USUAL_SIDE_MM;
    const [left, front] = [(size.widthPx - USUAL_SIDE_MM * pxPerMm) / 2, (size.heightPx + USUAL_SIDE_MM * pxPerMm) / 2];
    return {
      toTable: ([u, v]) => [(u - left) / pxPerMm, (front - v) / pxPerMm],
      toPicture: ([x, y]) => [left + x * pxPerMm, front - y * pxPerMm],
    };
  }
  const toPicture = tableToPicture(size, geometry, carriage);
  if (!geometry.cameraModel) return { toPicture, toTable: pictureToTable(size, geometry, carriage) };
  const perspective = new Perspective(geometry.cameraModel, size, carriage);
  return { toPicture, toTable: (pixel) => perspective.pointAt(pixel, touchHeightOf(geometry)), perspective };
}

export const surfaceToTable = ({ width, height, corners }: Surface): Mapping =>
  fitHomography(rectangle(width, height), corners);
