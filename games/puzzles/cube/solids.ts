import { centroid } from '../../../contracts/messages/geometry.ts';
import { sidesRound } from '../../../lib/geometry/polygons.ts';
import { dot, minus } from '../../../lib/geometry/vectors.ts';
import type { Point } from '../kit/index.ts';

/** Each has edges of length 1. The app draws the cube leaning to the top left, by `lean` for each unit of height. */
export const SOLIDS = {
  t: { faces: 4, inradius: 1 / Math.sqrt(24), lean: 0 },
  c: { faces: 6, inradius: 1 / 2, lean: 0.3 },
  o: { faces: 8, inradius: 1 / Math.sqrt(6), lean: 0 },
  i: { faces: 20, inradius: (3 + Math.sqrt(5)) / Math.sqrt(48), lean: 0 },
};
export type Solid = keyof typeof SOLIDS;

/** From the solid's middle: across, down and towards the viewer. */
type Vector = number[];

const middleOf = (corners: Vector[]): Vector =>
  [0, 1, 2].map((axis) => corners.reduce((sum, corner) => sum + corner[axis]!, 0) / corners.length);

const indexAt = (faces: Vector[][], middle: Vector) =>
  faces.findIndex((face) => middleOf(face).every((value, axis) => Math.abs(value - middle[axis]!) < 1e-6));

/** In the plane through the solid's middle and two more points. */
function mirrored(point: Vector, [a, b]: [Vector, Vector]): Vector {
  const normal = [1, 2, 0].map((axis) => a[axis]! * b[(axis + 1) % 3]! - a[(axis + 1) % 3]! * b[axis]!);
  return point.map((value, axis) => value - (2 * dot(point, normal) * normal[axis]!) / dot(normal, normal));
}

const lowered = (solid: Solid, cell: Point[], corner: Point): Vector => [
  ...minus(corner, centroid(cell)),
  -SOLIDS[solid].inradius,
];

/** Of a solid that stands on a cell, from the lowest. Each is the mirror image of its neighbour. */
function facesOn(solid: Solid, cell: Point[]): Vector[][] {
  const faces = [cell.map((corner) => lowered(solid, cell, corner))];
  for (const face of faces) {
    for (const edge of sidesRound(face)) {
      const next = face.map((corner) => mirrored(corner, edge));
      if (indexAt(faces, middleOf(next)) < 0) faces.push(next);
    }
  }
  return faces;
}

/** For each face after a roll over an edge, which one it was before. */
export function rollOver(solid: Solid, from: Point[], to: Point[], [a, b]: [Point, Point]): number[] {
  // A roll is two mirrorings: of the solid in that edge, which changes only its faces' names, and of one cell into the other.
  const upright: [Vector, Vector] = [
    [...minus(a, b), 0],
    [0, 0, 1],
  ];
  const edge: [Vector, Vector] = [lowered(solid, from, a), lowered(solid, from, b)];
  const before = facesOn(solid, from);
  return facesOn(solid, to).map((face) => indexAt(before, mirrored(mirrored(middleOf(face), upright), edge)));
}

/** Where the app draws each face; undefined for one that is turned away. */
export function drawnFaces(solid: Solid, cell: Point[]): (Point[] | undefined)[] {
  const { inradius, lean } = SOLIDS[solid];
  const [left, top] = centroid(cell);
  const drawn = ([x, y, z]: Vector): Point => [left + x! - lean * (z! + inradius), top + y! - lean * (z! + inradius)];
  return facesOn(solid, cell).map((face) => (dot(middleOf(face), [lean, lean, 1]) > 0 ? face.map(drawn) : undefined));
}
