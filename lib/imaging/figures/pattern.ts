// Lays a pattern of known cells over the holes of a web: three holes give a first guess, which grows hole by hole.
import {
  centroid,
  distance,
  fitHomography,
  leastSquares,
  type Mapping,
  type Point,
} from '../../../contracts/messages/geometry.ts';
import { cross, massOf } from '../../geometry/polygons.ts';
import { mean, median } from '../../geometry/statistics.ts';
import { minus, plus } from '../../geometry/vectors.ts';
import { fitNodes, type Sighting } from '../grid/lattice.ts';
import { Nearby } from '../grid/nearby.ts';
import { around, type Hole } from './sheet.ts';

export interface Fit {
  /** The hole of each cell that has one. */
  holes: Map<number, Hole>;
  /** From the pattern's units to pixels. */
  placed: () => Mapping;
}

/** A hole, its nearest neighbour, and the nearest that is not in line with them; and all holes from there outwards. */
export interface Seed {
  corners: [Hole, Hole, Hole];
  holes: Hole[];
}

const NEIGHBOURS = 12;
/** Of a cell's area: lines take their share of it. */
const HOLE_SHARE = { least: 0.3, most: 1.2 };
/** Of the square root of a cell's area. */
const MOST_ASIDE = 0.22;
/** How much longer a slanted view makes one direction than another. */
const MOST_STRETCH = 1.45;
const ENOUGH_FOR_PERSPECTIVE = 6;
const FREE_MISSES = 3;
/** Of the usual. */
const MOST_SLIP = 2.5;

/** So many, from the middle of a web outwards. */
export function* seedsIn(web: Hole[], most: number): Generator<Seed> {
  for (const first of around(centroid(web.map(({ centre }) => centre)), web).slice(0, most)) {
    const holes = around(first.centre, web);
    const way = (hole: Hole) => minus(hole.centre, first.centre);
    const isAside = (hole: Hole) =>
      Math.abs(cross(way(holes[1]!), way(hole))) > 0.45 * Math.hypot(...way(holes[1]!)) * Math.hypot(...way(hole));
    const third = holes.slice(2).find(isAside);
    if (third) yield { corners: [first, holes[1]!, third], holes };
  }
}

export class Pattern {
  readonly cells: Hole[];
  private readonly nearby: Nearby;
  private readonly pitch: number;
  private readonly widest: number;

  /** The corners of each cell. */
  constructor(cells: Point[][]) {
    this.cells = cells.map(massOf);
    this.pitch = Math.sqrt(mean(this.cells.map(({ area }) => area)));
    this.widest = Math.sqrt(this.cells.reduce((most, { area }) => Math.max(most, area), 0));
    this.nearby = new Nearby(
      this.cells.map(({ centre }) => centre),
      this.pitch,
    );
  }

  /** Nearest first. */
  near(at: Point, pitches: number): number[] {
    return this.nearby.within(at, pitches * this.pitch);
  }

  /** Each way in which the seed can begin at a cell. For each hole that fits, `missRate` more may fit no cell. */
  *fits({ corners, holes }: Seed, cell: number, missRate: number): Generator<Fit> {
    const [origin, ...others] = corners.map(({ centre }) => centre) as [Point, Point, Point];
    const [u, v] = others.map((at) => minus(at, origin)) as [Point, Point];
    const { centre } = this.cells[cell]!;
    const neighbours = this.near(centre, 2.6).slice(1, NEIGHBOURS + 1);
    const ways = neighbours.map((other) => minus(this.cells[other]!.centre, centre));
    for (const [second, p] of ways.entries()) {
      for (const [third, q] of ways.entries()) {
        const scale = cross(p, q) / cross(u, v);
        if (!this.isOfSize(cell, corners[0], scale)) continue;
        const start = [cell, neighbours[second]!, neighbours[third]!];
        if (!start.every((one, at) => this.isOfSize(one, corners[at]!, scale))) continue;
        const step = (way: Point): Point => {
          const [s, t] = [cross(way, v) / cross(u, v), cross(u, way) / cross(u, v)];
          return [s * p[0] + t * q[0], s * p[1] + t * q[1]];
        };
        const stretch = [...step([1, 0]), ...step([0, 1])].reduce((sum, one) => sum + one * one, 0) / scale;
        if (stretch > MOST_STRETCH + 1 / MOST_STRETCH) continue;
        const first = new Map(start.map((one, at) => [one, corners[at]!]));
        const fit = this.grown(first, (at) => plus(centre, step(minus(at, origin))), holes, missRate);
        if (fit) yield fit;
      }
    }
  }

  private isOfSize(cell: number, hole: Hole, scale: number): boolean {
    const share = (hole.area * scale) / this.cells[cell]!.area;
    return share > HOLE_SHARE.least && share < HOLE_SHARE.most;
  }

  private cellOf(hole: Hole, fromPicture: Mapping): number | undefined {
    const at = fromPicture(hole.centre);
    const [cell] = this.nearby.within(at, MOST_ASIDE * this.widest);
    if (cell === undefined) return undefined;
    const { centre, area } = this.cells[cell]!;
    const scale = cross(
      minus(fromPicture(plus(hole.centre, [1, 0])), at),
      minus(fromPicture(plus(hole.centre, [0, 1])), at),
    );
    return distance(at, centre) < MOST_ASIDE * Math.sqrt(area) && this.isOfSize(cell, hole, scale) ? cell : undefined;
  }

  private grown(holes: Map<number, Hole>, guess: Mapping, web: Hole[], missRate: number): Fit | undefined {
    const sightings = (): Sighting[] =>
      [...holes].map(([cell, hole]) => ({ place: this.cells[cell]!.centre, at: hole.centre }));
    let [fromPicture, fitted, misses] = [guess, holes.size, 0];
    for (const hole of web) {
      const cell = this.cellOf(hole, fromPicture);
      if (cell !== undefined) holes.set(cell, hole);
      else if (++misses > FREE_MISSES + missRate * holes.size) return undefined;
      if (holes.size < 1.5 * fitted + 1) continue;
      fromPicture = mappingOf(sightings().map(({ place, at }) => ({ place: at, at: place })));
      fitted = holes.size;
    }
    return { holes, placed: () => bestMappingOf(sightings()) };
  }
}

/** A hole that something covers in part lies a little off, and is left out. */
function bestMappingOf(all: Sighting[]): Mapping {
  const first = mappingOf(all);
  const slips = all.map(({ place, at }) => distance(first(place), at));
  const most = MOST_SLIP * median(slips);
  const kept = all.filter((_, at) => slips[at]! <= most);
  return (kept.length >= ENOUGH_FOR_PERSPECTIVE && fitNodes(kept)) || first;
}

/** The first three are not in line. A few points tell perspective no better than noise. */
function mappingOf(sightings: Sighting[]): Mapping {
  const [from, to] = [sightings.map(({ place }) => place), sightings.map(({ at }) => at)];
  if (sightings.length >= ENOUGH_FOR_PERSPECTIVE) {
    try {
      return fitHomography(from, to);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  const [across, down] = [0, 1].map((axis) => leastSquares(from.map((place, at) => [...place, 1, to[at]![axis]!])));
  return ([x, y]) => [across![0]! * x + across![1]! * y + across![2]!, down![0]! * x + down![1]! * y + down![2]!];
}
