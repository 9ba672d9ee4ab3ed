import { type Point, radians } from '../../../../../contracts/messages/geometry.ts';
import { dot } from '../../../../../lib/geometry/vectors.ts';
import type { Dice } from './dice.ts';

/** Along the columns, along the rows and up from the board, in units of the lines' spacing. */
export type Vector = [number, number, number];

/** A pinhole camera with a bowing lens, turned and tilted at random. */
export class Camera {
  readonly position: Vector;
  private readonly right: Vector;
  private readonly down: Vector;
  private readonly ahead: Vector;
  private readonly bow: number;
  private zoom = 1;
  private centre: Point = [0, 0];

  constructor(target: Point, boardSize: number, dice: Dice) {
    const tilt = radians(dice.chance(0.3) ? dice.between(0, 12) : dice.between(10, 58));
    const turn = dice.chance(0.6) ? dice.around(0.15) : dice.around(Math.PI / 4.5);
    const range = boardSize * dice.scale(1.2, 3);
    const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
    this.right = [cos, sin, 0];
    this.down = [-sin * Math.cos(tilt), cos * Math.cos(tilt), -Math.sin(tilt)];
    this.ahead = [sin * Math.sin(tilt), -cos * Math.sin(tilt), -Math.cos(tilt)];
    this.position = [target[0] - range * this.ahead[0], target[1] - range * this.ahead[1], -range * this.ahead[2]];
    this.bow = dice.chance(0.5) ? 0 : dice.between(-0.04, 0.15);
  }

  /** Zooms and pans until the places fill that share of a picture. */
  frame(places: Point[], width: number, height: number, fill: number, dice: Dice): void {
    const seen = places.map((place) => this.project(place));
    const [xs, ys] = [seen.map(([x]) => x), seen.map(([, y]) => y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [wide, high] = [Math.max(...xs) - left, Math.max(...ys) - top];
    this.zoom = fill * Math.min(width / wide, height / high);
    this.centre = [
      (width - wide * this.zoom) * dice.between(0.2, 0.8) - left * this.zoom,
      (height - high * this.zoom) * dice.between(0.2, 0.8) - top * this.zoom,
    ];
  }

  project([u, v]: Point, height = 0): Point {
    const ray: Vector = [u - this.position[0], v - this.position[1], height - this.position[2]];
    const depth = Math.max(dot(ray, this.ahead), 0.1);
    const [x, y] = [dot(ray, this.right) / depth, dot(ray, this.down) / depth];
    let shrink = 1;
    for (let round = 0; round < 6; round++) shrink = 1 / (1 + this.bow * Math.min(2, (x * x + y * y) * shrink ** 2));
    return [this.centre[0] + x * shrink * this.zoom, this.centre[1] + y * shrink * this.zoom];
  }

  /** Where each pixel's ray meets the board's plane. */
  trace(width: number, height: number): { us: Float32Array; vs: Float32Array } {
    const [us, vs] = [new Float32Array(width * height), new Float32Array(width * height)];
    const { position, right, down, ahead } = this;
    for (let row = 0, at = 0; row < height; row++) {
      for (let column = 0; column < width; column++, at++) {
        let x = (column + 0.5 - this.centre[0]) / this.zoom;
        let y = (row + 0.5 - this.centre[1]) / this.zoom;
        const stretch = 1 + this.bow * Math.min(2, x * x + y * y);
        x *= stretch;
        y *= stretch;
        const reach = position[2] / Math.max(-ahead[2] - y * down[2], 0.02);
        us[at] = position[0] + reach * (ahead[0] + x * right[0] + y * down[0]);
        vs[at] = position[1] + reach * (ahead[1] + x * right[1] + y * down[1]);
      }
    }
    return { us, vs };
  }
}
