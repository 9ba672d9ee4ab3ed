// From loose nodes to lattices: each grows from a seed, a step at a time, so that it follows perspective and bends.
import { between, distance, type Point } from '../../../contracts/messages/geometry.ts';
import { minus } from '../../geometry/vectors.ts';
import {
  areaOf,
  boxRound,
  fitNodes,
  type Lattice,
  partOf,
  quartersToUpright,
  type Sighting,
  turned,
} from './lattice.ts';
import { keyOf, Nearby } from './nearby.ts';

/** How far a node may lie from where it is expected, as a share of the shorter step. */
const TOLERANCE = 0.28;
/** The sine of the narrowest angle between a lattice's two directions. */
const LEAST_SINE = 0.5;
/** The most that one side of a cell may exceed the other by, as a factor. */
const MOST_OBLONG = 2.8;
/** Among print, or on a finer grid, some node always lies where one is expected. */
const MOST_RIVALS = 2;
const LEAST_NODES = 9;
/** Of the nodes of a whole lattice, and of its outermost line. */
const LEAST_SHARE = { all: 0.3, line: 0.25 };
/** Shares of nodes: below which a patch may be two grids, and from which its part before any leap is one. */
const WHOLE = { sparse: 0.7, core: 0.85 };
/** In the finder's pixels. */
const REACHES_PX = [24, 64, 200];
const STEPS: Point[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** A node, and the steps to the next ones across and down. */
interface Linked extends Sighting {
  index: number;
  across: Point;
  down: Point;
  isBeyondGap?: boolean;
}

/** A lattice, and those of its nodes that were seen. */
interface Patch {
  lattice: Lattice;
  nodes: Point[];
  share: number;
}

const times = ([x, y]: Point, factor: number): Point => [x * factor, y * factor];
const lengthOf = (step: Point) => distance(step, [0, 0]);
const cross = (a: Point, b: Point) => a[0] * b[1] - a[1] * b[0];
const stepped = ({ at, across, down }: Linked, [x, y]: Point): Point => [
  at[0] + x * across[0] + y * down[0],
  at[1] + x * across[1] + y * down[1],
];
const toleranceOf = ({ across, down }: Linked) => TOLERANCE * Math.min(lengthOf(across), lengthOf(down));

/** The lattices among nodes that the finder saw at `scale`, upright. Large and complete ones come first. */
export function linkNodes(nodes: Point[], scale: number): Lattice[] {
  const nearby = new Nearby(nodes, REACHES_PX[0]! / scale);
  const isReached = new Uint8Array(nodes.length);
  const patches: Patch[] = [];
  const cores: Patch[] = [];
  for (let index = 0; index < nodes.length; index++) {
    const seed = isReached[index] ? undefined : seedAt(index, nodes, nearby, scale);
    const linked = seed ? grow(seed, nodes, nearby) : [];
    if (linked.length < LEAST_NODES) continue;
    for (const node of linked) isReached[node.index] = 1;
    const patch = patchOf(trimmed(unsheared(linked)));
    if (patch) patches.push(patch);
    if (patch && patch.share >= WHOLE.sparse) continue;
    // Leaps can lead from a small grid onto a coarser one beside it, such as the ruling of a printer's bed.
    const core = patchOf(trimmed(unsheared(linked.filter(({ isBeyondGap }) => !isBeyondGap))));
    if (core && core.share >= WHOLE.core) cores.push(core);
  }
  // The same nodes can be linked in several ways, of which the right one leaves the fewest gaps.
  const used = new Set<Point>();
  return patches
    .sort((a, b) => b.share * b.nodes.length - a.share * a.nodes.length)
    .filter((patch) => {
      const isNew = patch.nodes.filter((node) => used.has(node)).length < patch.nodes.length / 2;
      if (isNew) for (const node of patch.nodes) used.add(node);
      return isNew;
    })
    .concat(cores)
    .sort((a, b) => b.share ** 3 * areaOf(b.lattice) - a.share ** 3 * areaOf(a.lattice))
    .map(({ lattice }) => turned(lattice, quartersToUpright(lattice)));
}

/** A node with neighbours on all four sides. */
function seedAt(index: number, nodes: Point[], nearby: Nearby, scale: number): Linked | undefined {
  const at = nodes[index]!;
  const reach = REACHES_PX.find((px) => nearby.within(at, px / scale).length > 8) ?? REACHES_PX.at(-1)!;
  const [across, ...others] = nearby
    .within(at, reach / scale)
    .slice(1, 9)
    .map((other) => minus(nodes[other]!, at));
  const aside = others.find((step) => Math.abs(cross(across!, step)) > LEAST_SINE * lengthOf(across!) * lengthOf(step));
  if (!across || !aside || lengthOf(aside) > MOST_OBLONG * lengthOf(across)) return undefined;
  const seed: Linked = { index, place: [0, 0], at, across, down: times(aside, Math.sign(cross(across, aside))) };
  return STEPS.every((step) => nearby.within(stepped(seed, step), toleranceOf(seed)).length > 0) ? seed : undefined;
}

function grow(seed: Linked, nodes: Point[], nearby: Nearby): Linked[] {
  const linked = [seed];
  const [places, used] = [new Set([keyOf(0, 0)]), new Set([seed.index])];
  const reachFrom = (from: Linked, step: Point) => {
    const place: Point = [from.place[0] + step[0], from.place[1] + step[1]];
    if (places.has(keyOf(...place))) return;
    const [expected, tolerance] = [stepped(from, step), toleranceOf(from)];
    const [index, ...rivals] = nearby.within(expected, 2 * tolerance);
    if (index === undefined || used.has(index) || rivals.length > MOST_RIVALS) return;
    const at = nodes[index]!;
    if (distance(at, expected) > tolerance) return;
    const side = step[0] === 0 ? 'down' : 'across';
    const taken = times(minus(at, from.at), 1 / (step[0] + step[1]));
    const isBeyondGap = from.isBeyondGap || lengthOf(step) > 1;
    linked.push({ ...from, index, place, at, isBeyondGap, [side]: between(from[side], taken, 0.5) });
    places.add(keyOf(...place));
    used.add(index);
  };
  // Only when no neighbour is left is a missing node stepped over.
  for (let [next, leaping] = [0, 0]; leaping < linked.length;) {
    if (next < linked.length) {
      const from = linked[next++]!;
      for (const step of STEPS) reachFrom(from, step);
    } else {
      const from = linked[leaping++]!;
      for (const step of STEPS) reachFrom(from, times(step, 2));
    }
  }
  return linked;
}

/** From a low angle, a cell's diagonal can be shorter than its side. The true sides give the tightest box. */
function unsheared(sightings: Sighting[]): Sighting[] {
  const shears: Point[] = [[0, 0], ...STEPS];
  const ways = shears.map(([byRow, byColumn]) => {
    const sheared = sightings.map(({ place: [x, y], at }): Sighting => ({
      place: [x + byRow * y, y + byColumn * x],
      at,
    }));
    const { left, top, right, bottom } = boxRound(sheared.map(({ place }) => place));
    return { sheared, room: (right - left + 1) * (bottom - top + 1) };
  });
  return ways.reduce((best, way) => (way.room < best.room ? way : best)).sheared;
}

/** Without those outermost lines on which only a few nodes lie. */
function trimmed(sightings: Sighting[]): Sighting[] {
  if (sightings.length < LEAST_NODES) return sightings;
  const { left, top, right, bottom } = boxRound(sightings.map(({ place }) => place));
  const [columns, rows] = [right - left + 1, bottom - top + 1];
  const lines = [
    { axis: 0, line: left, room: rows },
    { axis: 0, line: right, room: rows },
    { axis: 1, line: top, room: columns },
    { axis: 1, line: bottom, room: columns },
  ].map(({ axis, line, room }) => {
    const rest = sightings.filter(({ place }) => place[axis] !== line);
    return { rest, share: (sightings.length - rest.length) / room };
  });
  const { rest, share } = lines.reduce((barest, line) => (line.share < barest.share ? line : barest));
  return share < LEAST_SHARE.line ? trimmed(rest) : sightings;
}

function patchOf(sightings: Sighting[]): Patch | undefined {
  if (sightings.length < LEAST_NODES) return undefined;
  const toPicture = fitNodes(sightings);
  const lattice = toPicture && partOf(toPicture, boxRound(sightings.map(({ place }) => place)));
  if (!lattice || Math.min(lattice.width, lattice.height) < 2) return undefined;
  const share = sightings.length / ((lattice.width + 1) * (lattice.height + 1));
  return share >= LEAST_SHARE.all ? { lattice, share, nodes: sightings.map(({ at }) => at) } : undefined;
}
