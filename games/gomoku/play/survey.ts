// Where the board's points and the stones lie on the table, in millimetres.
import { Failure } from '../../../contracts/messages/failure.ts';
import {
  centroid,
  distance,
  fitHomography,
  type Point,
  type Quad,
  rectangle,
} from '../../../contracts/messages/geometry.ts';
import { sidesOf } from '../../../contracts/rig/areas.ts';
import { isInArea, type PlayArea, type RigGeometry } from '../../../contracts/rig/rig.ts';
import { areaAround, type Perspective } from '../../../lib/camera-model/perspective.ts';
import { withinReach } from '../../../lib/camera-model/table-mapping.ts';
import type { Caller } from '../../../lib/table/table.ts';
import type { Colour, Point as BoardPoint } from '../rules/board.ts';
import type { BoardScene } from '../schemas/scene.ts';
import { findStones } from '../subjects.ts';
import type { Look } from './cup.ts';
import { type StoneRig, supplyOf } from './stone-rig.ts';

/** Of the pitch. */
const STONE_DIAMETERS = [0.6, 1.05];

export interface Grid {
  corners: Point[];
  pitchMm: number;
  placeOf(point: BoardPoint): Point;
}

export interface LyingStone {
  at: Point;
  diameterMm: number;
  colour: Colour;
}

/** From the board's points to whatever its corners are given in. */
export function mappingOf(size: number, corners: Quad): (point: BoardPoint) => Point {
  const toCorners = fitHomography(rectangle(size - 1, size - 1), corners);
  return ({ column, row }) => toCorners([column, size - 1 - row]);
}

export function gridOf({ size, corners: pixels }: BoardScene, perspective: Perspective, { boardZMm }: StoneRig): Grid {
  const corners = pixels.map((pixel) => perspective.pointAt(pixel, boardZMm)) as Quad;
  return { corners, pitchMm: distance(corners[0], corners[1]) / (size - 1), placeOf: mappingOf(size, corners) };
}

/** With `spot`, it also says whether a stone that lay there still does. */
export async function surveyStones(
  call: Caller,
  { frame, perspective }: Look,
  { rimZMm }: StoneRig,
  search: { area: PlayArea; pitchMm: number; spot?: Point; expected?: Point[] },
) {
  const { area, pitchMm, spot, expected } = search;
  const request = {
    frame,
    area: perspective.cornersOf(area, rimZMm),
    areaMm: sidesOf(area),
    diameterMm: STONE_DIAMETERS.map((share) => share * pitchMm) as Point,
    spot: spot && perspective.pixelOf(spot, rimZMm),
    expected: expected?.map((at) => perspective.pixelOf(at, rimZMm)),
  };
  const found = await call(findStones, request);
  const stones: LyingStone[] = found.stones
    .map((stone) => ({ ...stone, at: perspective.pointAt(stone.at, rimZMm) }))
    .filter(({ at: [xMm, yMm] }) => isInArea({ xMm, yMm }, area));
  return { stones, spot: found.spot };
}

/** That the supply lies within the travel is checked with the profile. */
export function requirePlayable(grid: Grid, perspective: Perspective, rig: StoneRig, geometry: RigGeometry): void {
  for (const corner of grid.corners) withinReach(corner.map(Math.round) as Point, geometry, 'A corner of the board');
  const [board, supply] = [areaAround(grid.corners, 0), areaAround(supplyOf(rig), 0)];
  const overlap = (axis: 'xMm' | 'yMm') => board[axis][0] < supply[axis][1] && supply[axis][0] < board[axis][1];
  if (overlap('xMm') && overlap('yMm')) {
    throw new Failure('out-of-reach', "The board lies where the rig's profile expects the supply of stones; move it.");
  }
  if (rig.tray && !perspective.shows(centroid(supplyOf(rig)), rig.rimZMm)) {
    throw new Failure('out-of-reach', "The tray is outside the camera's view; move it, or use a feed point.");
  }
}
