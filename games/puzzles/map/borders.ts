// From the lines in a picture of a map to its regions, made of whole cells as a game ID has them.
import { choice } from '../../../lib/imaging/grid/choice.ts';
import { cellsOf, EMPTY, type GridSize, type Point, WALL } from '../kit/index.ts';
import { type Choice, likeliest } from '../kit/see.ts';
import { ownOf } from '../see/choices.ts';
import { FALLING, RISING } from './signs.ts';

/** A cost, for each line that stops short. */
const LOOSE_END = 7;
const ROUNDS = 3;

function endsOf([x, y]: Point, line: string): Point[] {
  if (line === EMPTY) return [];
  const [dx, dy] = line !== WALL ? [0.5, line === FALLING ? 0.5 : -0.5] : Number.isInteger(x) ? [0, 0.5] : [0.5, 0];
  return [
    [x - dx, y - dy],
    [x + dx, y + dy],
  ];
}

/** A border ends only on another, or on the frame, so each piece is weighed again by those that it would meet. */
export function joinedUp({ width, height }: GridSize, seen: Choice[]): Choice[] {
  const meeting = new Int8Array((width + 1) * (height + 1));
  const draw = (place: Point, line: string, by: number) =>
    endsOf(place, line).reduce((loosened, [x, y]) => {
      if (x % width === 0 || y % height === 0) return loosened;
      const before = meeting[y * (width + 1) + x]!;
      meeting[y * (width + 1) + x] = before + by;
      return loosened + Number(before + by === 1) - Number(before === 1);
    }, 0);
  const own = seen.map(ownOf);
  const pieces = [...own];
  for (const piece of pieces) draw(piece.place, likeliest(piece), 1);
  const surest = [...own.keys()].sort((a, b) => own[b]!.options[0].cost - own[a]!.options[0].cost);
  for (let round = 0; round < ROUNDS; round++) {
    for (const at of surest) {
      const { place, options } = own[at]!;
      draw(place, likeliest(pieces[at]!), -1);
      const costs = options.map(({ value, cost }) => {
        const loosened = draw(place, value, 1);
        draw(place, value, -1);
        return [value, cost + LOOSE_END * loosened] as const;
      });
      const total = Math.log(costs.reduce((sum, [, cost]) => sum + Math.exp(-cost), 0));
      pieces[at] = choice(
        place,
        costs.map(([value, cost]) => [value, cost + total]),
      );
      draw(place, likeliest(pieces[at]), 1);
    }
  }
  return pieces;
}

/** Each cell has two halves, even if it is not cut: number 2n holds the top of cell n, and the next its bottom. */
export const halfAt = (cuts: string[], cell: number, step: number): number =>
  2 * cell + Number(Math.abs(step) > 1 ? step > 0 : step > 0 === (cuts[cell] === RISING));

/**
 * A region for each cell. A picture does not show which of its two regions a cut cell came from, and any choice is the
 * same puzzle if the regions stay in one piece. `gaps` are the pairs of cells with no border between them.
 */
export function uncut(size: GridSize, cuts: string[], gaps: number[][]): number[] | undefined {
  const leaders = Array.from({ length: 2 * cuts.length }, (_, half) => half);
  const regionOf = (half: number): number =>
    leaders[half] === half ? half : (leaders[half] = regionOf(leaders[half]!));
  const join = (one: number, other: number) => (leaders[regionOf(one)] = regionOf(other));
  cuts.forEach((cut, cell) => cut === EMPTY && join(2 * cell + 1, 2 * cell));
  for (const [one, other] of gaps as Point[]) join(halfAt(cuts, other, one - other), halfAt(cuts, one, other - one));

  /** The three cells round the half that is given up must then stay with that half's region. */
  function give(owners: Map<number, number>, cell: number, region: number): boolean {
    const halves = [regionOf(2 * cell), regionOf(2 * cell + 1)];
    if (cuts[cell] === EMPTY || owners.has(cell)) return (owners.get(cell) ?? halves[0]) === region;
    if (!halves.includes(region) || halves[0] === halves[1]) return false;
    owners.set(cell, region);
    const lost = 1 - halves.indexOf(region);
    const [down, across] = [lost ? size.width : -size.width, Boolean(lost) === (cuts[cell] === RISING) ? 1 : -1];
    return [down, across, down + across].every(
      (step) => cell + step in cuts && give(owners, cell + step, halves[lost]!),
    );
  }
  let owners = new Map<number, number>();
  for (const cell of cellsOf(size).filter((one) => cuts[one] !== EMPTY)) {
    const tries = [new Map(owners), new Map(owners)];
    const kept = tries.find((tried, half) => give(tried, cell, regionOf(2 * cell + half)));
    if (!kept) return undefined;
    owners = kept;
  }
  return cuts.map((_, cell) => owners.get(cell) ?? regionOf(2 * cell));
}
