// How the stones lie on the board, and the room between them.
import { between, distance, type Point } from '../../../contracts/messages/geometry.ts';
import { emptyPoints, type Point as BoardPoint, printPoint } from '../rules/board.ts';
import type { Game } from '../rules/game.ts';
import { type Room, roomAt } from './clearance.ts';
import type { Grid, LyingStone } from './survey.ts';

/** Less room than the errors of picking and placing need. */
const TIGHT_MM = 0.7;
/** In pitches: how far a stone whose outline was not found is taken to lean towards the new one. */
const UNSEEN_LEAN = 0.1;
const USUAL_DIAMETER = 0.9;

export interface Layout {
  game: Game;
  grid: Grid;
  onBoard: LyingStone[];
}

/** Each stone of the game, and where it lies if the camera has found its outline. */
const knownIn = ({ game, grid, onBoard }: Layout) =>
  game.stones.map((point) => ({
    point,
    stone: onBoard.find(({ at }) => distance(at, grid.placeOf(point)) < grid.pitchMm / 2),
  }));

export function unknownIn(layout: Layout): LyingStone[] {
  const known = knownIn(layout).map(({ stone }) => stone);
  return layout.onBoard.filter((stone) => !known.includes(stone));
}

export function diameterIn({ onBoard, grid }: Layout): number {
  const diameters = onBoard.map(({ diameterMm }) => diameterMm).sort((a, b) => a - b);
  return diameters[diameters.length >> 1] ?? USUAL_DIAMETER * grid.pitchMm;
}

export function roomFor(layout: Layout, point: BoardPoint): Room {
  const { grid, onBoard } = layout;
  const unseen = knownIn(layout).filter((known) => !known.stone && printPoint(known.point) !== printPoint(point));
  const place = grid.placeOf(point);
  const leaningIn = (from: Point) => between(from, place, (UNSEEN_LEAN * grid.pitchMm) / distance(from, place));
  const neighbours = [...onBoard.map(({ at }) => at), ...unseen.map((known) => leaningIn(grid.placeOf(known.point)))];
  return roomAt(place, neighbours, diameterIn(layout), grid.pitchMm);
}

/** The least room that a stone would have on any free point. Undefined if a neighbour might have to be centred first. */
export function leastGapMm(layout: Layout): number | undefined {
  const rooms = emptyPoints(layout.game).map((point) => roomFor(layout, point));
  const isHindered = rooms.some((room) => room.gapMm < 0 || crowderOf(layout, room));
  return isHindered ? undefined : Math.min(...rooms.map(({ gapMm }) => gapMm));
}

export const roomToShift = (layout: Layout, stone: LyingStone, point: BoardPoint): Room =>
  roomFor({ ...layout, onBoard: layout.onBoard.filter((each) => each !== stone) }, point);

/** If the room is tight, the neighbour whose centring would help most. One that is hemmed in would be set down where it lies. */
export function crowderOf(layout: Layout, { at: place, gapMm }: Room) {
  if (gapMm >= TIGHT_MM) return undefined;
  return knownIn(layout)
    .flatMap(({ point, stone }) => {
      if (!stone || distance(stone.at, place) > diameterIn(layout) + TIGHT_MM + 0.2) return [];
      const room = roomToShift(layout, stone, point);
      return room.gapMm < 0 ? [] : { point, stone, gainMm: distance(room.at, place) - distance(stone.at, place) };
    })
    .filter(({ gainMm }) => gainMm > TIGHT_MM / 2)
    .sort((a, b) => b.gainMm - a.gainMm)[0];
}
