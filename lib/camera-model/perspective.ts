import type { Point, Quad } from '../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../contracts/pictures/frame.ts';
import type { CameraModel } from '../../contracts/rig/camera-model.ts';
import type { PlayArea } from '../../contracts/rig/rig.ts';
import { bend, pixelsPerMm, project, tablePoint } from './projection.ts';

/** Between the table and one picture of it, which was taken with the carriage here. */
export class Perspective {
  constructor(
    private readonly model: CameraModel,
    readonly picture: PictureSize,
    readonly carriage: Point,
  ) {}

  get pxPerMm(): number {
    return pixelsPerMm(this.model, [this.picture.widthPx / 2, this.picture.heightPx / 2], this.picture, 0);
  }

  from(carriage: Point): Perspective {
    return new Perspective(this.model, this.picture, carriage);
  }

  pointAt(pixel: Point, zMm: number): Point {
    return tablePoint(this.model, pixel, this.picture, zMm, this.carriage);
  }

  pixelOf(point: Point, zMm: number): Point {
    return bend(this.model, project(this.model, [...point, zMm], this.carriage), this.picture);
  }

  /** From the back left corner, along X first. */
  cornersOf({ xMm: [left, right], yMm: [front, back] }: PlayArea, zMm: number): Quad {
    const pixel = (x: number, y: number) => this.pixelOf([x, y], zMm);
    return [pixel(left, back), pixel(right, back), pixel(right, front), pixel(left, front)];
  }

  shows(point: Point, zMm: number): boolean {
    const [x, y] = this.pixelOf(point, zMm);
    return x >= 0 && y >= 0 && x <= this.picture.widthPx && y <= this.picture.heightPx;
  }
}

/** The least area that holds the points, with a margin. */
export function areaAround(points: Point[], marginMm: number): PlayArea {
  const span = (axis: 0 | 1): Point => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values) - marginMm, Math.max(...values) + marginMm];
  };
  return { xMm: span(0), yMm: span(1) };
}

export const endsOf = ({ xMm, yMm }: PlayArea): Point[] => [
  [xMm[0], yMm[0]],
  [xMm[1], yMm[1]],
];
