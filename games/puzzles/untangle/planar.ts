// A drawing without crossings, if there is one. It may be too cramped to use as it is.
import { centroid, rotate } from '../../../contracts/messages/geometry.ts';
import { plus } from '../../../lib/geometry/vectors.ts';
import { type Point, range } from '../kit/index.ts';
import { neighboursIn, type Untangle } from './rules.ts';

const ROUNDS_FOR_EACH_POINT = 10;

/** Tutte's way: one face is stretched round a circle, and every other point lies in the middle of what it touches. */
export function planarPlaces(puzzle: Untangle): Point[] | undefined {
  const neighbours = braced(neighboursIn(puzzle));
  const [outer, ...faces] = facesOf(neighbours)?.sort((a, b) => b.length - a.length) ?? [];
  if (!outer) return undefined;
  const half = puzzle.width / 2;
  const places = range(puzzle.count + faces.length).map((): Point => [half, half]);
  outer.forEach((point, at) => {
    places[point] = plus([half, half], rotate([0, 0.8 * half], (2 * Math.PI * at) / outer.length));
  });
  // A point in each face keeps it from folding flat.
  const touching = [...neighbours, ...faces];
  faces.forEach((face, at) => face.forEach((point) => touching[point]!.push(puzzle.count + at)));
  const inner = range(places.length).filter((point) => !outer.includes(point));
  for (let round = 0; round < ROUNDS_FOR_EACH_POINT * puzzle.count; round++) {
    for (const point of inner) places[point] = centroid(touching[point]!.map((other) => places[other]!));
  }
  return places.slice(0, puzzle.count);
}

/** Each point that can be reached, with the one before it. */
function reached(neighbours: number[][], first: number, isOpen: (point: number) => boolean) {
  const before = new Map<number, number | undefined>([[first, undefined]]);
  for (const point of before.keys()) {
    for (const next of neighbours[point]!) if (isOpen(next) && !before.has(next)) before.set(next, point);
  }
  return before;
}

/** With links added until no one point holds it together. None of them can be in another's way. */
function braced(neighbours: number[][]): number[][] {
  const join = (points: number[], without?: number) => {
    for (const point of points) {
      if (reached(neighbours, points[0]!, (other) => other !== without).has(point)) continue;
      neighbours[point]!.push(points[0]!);
      neighbours[points[0]!]!.push(point);
    }
  };
  join(range(neighbours.length));
  neighbours.forEach((around, point) => join(around, point));
  return neighbours;
}

/** Demoucron's way: lay one path after another across a face, always of the piece that has the fewest faces to go in. */
function facesOf(neighbours: number[][]): number[][] | undefined {
  const faces = [[0, neighbours[0]![0]!]];
  const laid = neighbours.map(() => new Set<number>());
  const lay = (path: number[]) =>
    path.slice(1).forEach((point, at) => laid[point]!.add(path[at]!) && laid[path[at]!]!.add(point));
  for (lay(faces[0]!); ;) {
    const [piece] = piecesOf(neighbours, laid)
      .map(({ ends, path }) => ({ path, room: faces.filter((face) => ends.every((end) => face.includes(end))) }))
      .sort((a, b) => a.room.length - b.room.length);
    if (!piece) return faces;
    const {
      path,
      room: [face],
    } = piece;
    if (!face) return undefined;
    const first = face.indexOf(path[0]!);
    const round = [...face.slice(first), ...face.slice(0, first)];
    const last = round.indexOf(path.at(-1)!);
    faces[faces.indexOf(face)] = [...path, ...round.slice(last + 1)];
    faces.push([...path.toReversed(), ...round.slice(1, last)]);
    lay(path);
  }
}

/** What is not laid yet: for each piece, the points that it hangs from, and a path between two of them. */
function piecesOf(neighbours: number[][], laid: Set<number>[]): { ends: number[]; path: number[] }[] {
  const isLoose = (point: number) => laid[point]!.size === 0;
  const met = new Set<number>();
  return neighbours.flatMap((around, start) =>
    around.flatMap((first) => {
      if (isLoose(start) || laid[start]!.has(first) || met.has(first)) return [];
      if (!isLoose(first)) return start < first ? [{ ends: [start, first], path: [start, first] }] : [];
      const before = reached(neighbours, first, isLoose);
      for (const point of before.keys()) met.add(point);
      const ends = [...before.keys()].flatMap((point) => neighbours[point]!.filter((next) => !isLoose(next)));
      const path = [ends.find((end) => end !== start)!];
      let point = neighbours[path[0]!]!.find((next) => before.has(next));
      for (; point !== undefined; point = before.get(point)) path.push(point);
      return [{ ends, path: [...path, start] }];
    }),
  );
}
