import { type GridSize, isOdd } from '../kit/index.ts';
import { type Fifteen, GAP } from './rules.ts';

export const stepsBetween = ({ width }: GridSize, one: number, other: number): number =>
  Math.abs((one % width) - (other % width)) + Math.abs(Math.floor(one / width) - Math.floor(other / width));

/** Each slide of one tile is a swap, and moves the gap by a step, so the two counts stay alike in parity. */
export function isSolvable(puzzle: Fifteen): boolean {
  const last = puzzle.tiles.length - 1;
  const homes = puzzle.tiles.map((tile) => (tile === GAP ? last : tile - 1));
  return isOdd(homes) === (stepsBetween(puzzle, puzzle.tiles.indexOf(GAP), last) % 2 === 1);
}

/** A tap in line with the gap slides every tile between them. */
export function slide(tiles: Uint8Array | Uint16Array, width: number, gap: number, tapped: number): void {
  const step = Math.sign(tapped - gap) * (Math.abs(tapped - gap) < width ? 1 : width);
  for (let cell = gap; cell !== tapped; cell += step) tiles[cell] = tiles[cell + step]!;
  tiles[tapped] = GAP;
}

/** Taps that follow each other along one line are one tap, or none. */
export function joinTaps(width: number, gap: number, taps: number[]): number[] {
  const path = [gap];
  const areInLine = (one: number, other: number) =>
    one % width === other % width || Math.floor(one / width) === Math.floor(other / width);
  for (const tap of taps) {
    if (path.length > 1 && areInLine(path.at(-2)!, tap)) path.pop();
    if (path.at(-1) !== tap) path.push(tap);
  }
  return path.slice(1);
}
