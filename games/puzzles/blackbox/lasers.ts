import { EMPTY, Failure, type GridSize } from '../kit/index.ts';
import { HIT, PAIRS, REFLECTED } from './rules.ts';

const ABSORBED = -1;

/**
 * The laser at which this one comes out, which is itself if it is reflected. A ball straight ahead absorbs it, and one
 * diagonally ahead turns it away, or back if it has not yet entered.
 */
export function exitOf({ width, height }: GridSize, laser: number, hasBall: (cell: number) => boolean): number {
  const half = width + height;
  let [x, y, dx, dy] = [laser, -1, 0, 1];
  if (laser >= half + width) [x, y, dx, dy] = [-1, 2 * half - 1 - laser, 1, 0];
  else if (laser >= half) [x, y, dx, dy] = [half + width - 1 - laser, height, 0, -1];
  else if (laser >= width) [x, y, dx, dy] = [width, laser - width, -1, 0];
  const isInside = (x: number, y: number) => x >= 0 && y >= 0 && x < width && y < height;
  const isBall = (x: number, y: number) => isInside(x, y) && hasBall(y * width + x);
  while (isInside(x + dx, y + dy)) {
    if (isBall(x + dx, y + dy)) return ABSORBED;
    const turn = isBall(x + dx + dy, y + dy - dx) ? 1 : isBall(x + dx - dy, y + dy + dx) ? -1 : 0;
    if (turn === 0) [x, y] = [x + dx, y + dy];
    else if (isInside(x, y)) [dx, dy] = [-turn * dy, turn * dx];
    else return laser;
  }
  if (dx === 0) return dy < 0 ? x : half + width - 1 - x;
  return dx > 0 ? width + y : 2 * half - 1 - y;
}

/** As the app does: a laser that comes out elsewhere gives both ends the next number. */
export function fire(size: GridSize, balls: number[], lasers: string[], laser: number): void {
  if (lasers[laser] !== EMPTY) return;
  const exit = exitOf(size, laser, (cell) => balls.includes(cell));
  if (exit === ABSORBED || exit === laser) lasers[laser] = exit === laser ? REFLECTED : HIT;
  else lasers[laser] = lasers[exit] = PAIRS.find((number) => !lasers.includes(number))!;
}

/** For each laser that has been fired. */
export const exitsShown = (lasers: string[]): number[] =>
  lasers.map((sign, laser) => {
    if (!PAIRS.includes(sign)) return sign === HIT ? ABSORBED : laser;
    const ends = [...lasers.keys()].filter((other) => other !== laser && lasers[other] === sign);
    if (ends.length === 1) return ends[0]!;
    throw new Failure(
      'no-solution',
      `Laser ${PAIRS.indexOf(sign) + 1} must have two ends, but has ${ends.length + 1}.`,
    );
  });
