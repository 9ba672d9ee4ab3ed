import { rotate, rounded } from '../../../contracts/messages/geometry.ts';
import { plus } from '../../../lib/geometry/vectors.ts';
import { badId, between, Failure, type GridSize, matchId, type Notation, type Point, range } from '../kit/index.ts';
import { plotted } from '../rules/parts/mesh.ts';

export const [FEWEST_POINTS, MOST_POINTS] = [4, 100];

export type Link = [number, number];

/** Points are dragged about a square until no links cross. */
export interface Untangle extends GridSize {
  count: number;
  links: Link[];
}

/** Of the square, in the app's units. */
export const sideFor = (count: number): number => Math.floor(Math.sqrt(3 * count));

export function parseId(id: string): Untangle {
  const [points, pairs] = matchId(id, /^(\d+):(\d+-\d+(?:,\d+-\d+)*)$/, 'An Untangle', '4:0-1,0-2,1-3,2-3');
  const count = Number(points);
  if (count > MOST_POINTS) throw new Failure('too-large', `Untangle is played with at most ${MOST_POINTS} points.`);
  if (count < FEWEST_POINTS) throw badId(`Untangle has at least ${FEWEST_POINTS} points, but this has ${count}.`);
  const links = new Map<number, Link>();
  for (const pair of pairs!.split(',')) {
    const [a, b] = pair
      .split('-')
      .map(Number)
      .sort((one, other) => one - other) as Link;
    if (a === b || b >= count) throw badId(`${pair} must join two of the points from 0 to ${count - 1}.`);
    links.set(a * count + b, [a, b]);
  }
  return { width: sideFor(count), height: sideFor(count), count, links: [...links.values()] };
}

export function printId({ count, links }: Pick<Untangle, 'count' | 'links'>): string {
  const sorted = links.map(([a, b]): Link => (a < b ? [a, b] : [b, a])).sort(([a, b], [c, d]) => a - c || b - d);
  return `${count}:${sorted.map((link) => link.join('-')).join()}`;
}

/** Where the points begin: clockwise from the top. */
export function circleOf(count: number): Point[] {
  const side = sideFor(count);
  return range(count).map((at) => plus([side / 2, side / 2], rotate([0, (-3 * side) / 7], (2 * Math.PI * at) / count)));
}

/** Marks are a row "x,y" for each point. */
export function parsePlaces({ count }: Untangle, marks?: string[]): Point[] {
  if (!marks) return circleOf(count);
  if (marks.length !== count || !marks.every((row) => /^-?\d{1,2}(\.\d+)?,-?\d{1,2}(\.\d+)?$/.test(row)))
    throw new Failure('bad-input', `Expected marks in ${count} rows, each the place of a point, such as "1.5,2".`);
  return marks.map((row) => row.split(',').map(Number) as Point);
}

export const printPlaces = (places: Point[]): string[] => places.map((at) => at.map((one) => rounded(one, 3)).join());

export function neighboursIn({ count, links }: Pick<Untangle, 'count' | 'links'>): number[][] {
  const neighbours = range(count).map((): number[] => []);
  for (const [a, b] of links) {
    neighbours[a]!.push(b);
    neighbours[b]!.push(a);
  }
  return neighbours;
}

export default {
  parseId,
  printId,
  draw(puzzle, entered) {
    const places = parsePlaces(puzzle, entered);
    const dots = puzzle.links.flatMap(([a, b]) => range(64).map((step) => between(places[a]!, places[b]!, step / 64)));
    const texts = places.map((at, point): [Point, string] => [at, String(point)]);
    return plotted([...dots.map((at): [Point, string] => [at, '.']), ...texts], [3, 3]);
  },
  claims: /^\s*\d+\s*:\s*\d+-\d+\s*,\s*\d+-\d/,
} satisfies Notation<Untangle>;
