// Finds the arena and the solid in a picture. Every line of both must be there, and no line beyond.
import { type Mapping, rotate, rounded } from '../../../contracts/messages/geometry.ts';
import { boundsOf, depthIn } from '../../../lib/geometry/polygons.ts';
import { median, quantile } from '../../../lib/geometry/statistics.ts';
import { minus, plus } from '../../../lib/geometry/vectors.ts';
import { Pattern, seedsIn } from '../../../lib/imaging/figures/pattern.ts';
import type { Hole, Sheet } from '../../../lib/imaging/figures/sheet.ts';
import { between, distance, type Point, range } from '../kit/index.ts';
import { type MeshEdge, meshOf } from '../rules/parts/mesh.ts';
import type { Hints } from '../schemas/scene.ts';
import { turnOf } from '../see/figures/figure-reader.ts';
import { type Arena, ROW, squares, triangles } from './arena.ts';
import { arenaFor, cellCount, type Cube, MOST_CELLS } from './rules.ts';
import { drawnFaces, type Solid } from './solids.ts';

export const BLUENESS = { most: 0.25, least: 0.4 };
const LEAST_LINE = { onPaper: 0.1, onBlue: 0.05 };
/** Of the usual. What is darker is a phone's frame, whose grain can look like lines. */
const DARKEST_PAPER = 0.45;
/** In units: where the two sides of a line are looked at, and how near to the solid. */
const [BESIDE, CLEAR_OF_SOLID] = [0.09, 0.14];
/** Of the areas of two whole cells: seen square on, and at a slant. */
const ALIKE = [1.17, 1.5];
const [MOST_SEEDS, MISS_RATE, FEWEST_CELLS] = [6, 3, 3];

export interface Drawing extends Omit<Cube, 'blue'> {
  toPicture: Mapping;
}

interface Floor {
  solids: Solid[];
  /** Much larger than any that is played on. */
  arena: Arena;
  pattern: Pattern;
}

let floors: Floor[] | undefined;
const floorOf = (arena: Arena, ...solids: Solid[]): Floor => ({ solids, arena, pattern: new Pattern(arena.cells) });

export function* drawingsOn(sheet: Sheet, hints: Hints): Generator<Drawing> {
  for (const web of sheet.webs()) {
    if (web.length > 1.2 * MOST_CELLS) continue;
    const isByBlue = ({ centre, area }: Hole) =>
      range(8).some((way) => sheet.bluenessAt(plus(centre, rotate([Math.sqrt(area), 0], way * 0.8))) > BLUENESS.least);
    if (!web.some(isByBlue)) continue;
    floors ??= [floorOf(squares(24, 24), 'c'), floorOf(triangles(11, 11), 't', 'o', 'i')];
    for (const [floor, alike] of ALIKE.flatMap((one) => floors!.map((each) => [each, one] as const))) {
      const seeds = [...seedsIn(wholeCellsIn(web, alike), MOST_SEEDS)];
      const { arena, pattern } = floor;
      const middle: Point = [arena.width / 2 + 0.1, (arena.height * arena.rowHeight) / 2 + 0.1];
      // A triangle points one of two ways.
      const starts = pattern.near(middle, 2).slice(0, floor.solids.includes('c') ? 1 : 2);
      const fits = seeds.map((seed) => starts.flatMap((start) => [...pattern.fits(seed, start, MISS_RATE)]));
      const most = Math.max(FEWEST_CELLS, ...fits.flat().map(({ holes }) => holes.size));
      const turns = (fits.find((some) => some.some(({ holes }) => holes.size === most)) ?? [])
        .filter(({ holes }) => holes.size === most)
        .map(({ holes, placed }) => ({ known: [...holes.keys()], toPicture: placed() }))
        .sort((a, b) => turnOf(a.toPicture, middle, hints) - turnOf(b.toPicture, middle, hints));
      // Only the cube's lean shows which way is up.
      for (const { known, toPicture } of turns.slice(0, floor.solids.includes('c') ? 4 : 1))
        yield* drawingsBy(sheet, floor, known, toPicture);
    }
  }
}

/** The holes of the size that takes the most room. The others are faces, or cells that the solid covers in part. */
function wholeCellsIn(web: Hole[], alike: number): Hole[] {
  const roomOf = (holes: Hole[]) => holes.reduce((sum, { area }) => sum + area, 0);
  return web
    .map((one) => web.filter(({ area }) => area >= one.area && area < alike * one.area))
    .reduce((best, some) => (roomOf(some) > roomOf(best) ? some : best));
}

/** `known` are cells of the floor that are surely in the arena. */
function* drawingsBy(
  sheet: Sheet,
  { solids, arena, pattern }: Floor,
  known: number[],
  toPicture: Mapping,
): Generator<Drawing> {
  const paper = median(known.map((cell) => sheet.levelAt(toPicture(arena.centres[cell]!))));
  /** 1 for a line that is seen, 0 for one that blue on both sides may have swallowed, and -1 for none. */
  function lineAlong([a, b]: [Point, Point], isShown?: (at: Point) => boolean): number | undefined {
    const [x, y] = minus(b, a).map((step) => (step * BESIDE) / distance(a, b)) as Point;
    const places = [0.3, 0.4, 0.5, 0.6, 0.7].map((share) => between(a, b, share)).filter((at) => isShown?.(at) ?? true);
    const sides = places.map((at) => [plus(at, [y, -x]), minus(at, [y, -x])].map(toPicture) as [Point, Point]);
    if (sides.length < 2) return undefined;
    const onSide = (side: number, look: (at: Point) => number) => median(sides.map((pair) => look(pair[side]!)));
    if (![0, 1].every((side) => onSide(side, (at) => sheet.levelAt(at)) > DARKEST_PAPER * paper)) return -1;
    // The solid's own lines crowd each other, so only the arena's can be asked for at every place.
    const darkness = quantile(
      sides.map((pair) => sheet.lineBetween(...pair)),
      isShown ? 0 : 0.5,
    );
    const blues = [0, 1].filter((side) => onSide(side, (at) => sheet.bluenessAt(at)) > BLUENESS.most);
    if (blues.length === 1) return 1;
    return blues.length === 0 ? (darkness > LEAST_LINE.onPaper ? 1 : -1) : Number(darkness > LEAST_LINE.onBlue);
  }

  const nearby = [...new Set(known.flatMap((cell) => pattern.near(arena.centres[cell]!, 4)))];
  const stands = solids.flatMap((solid) =>
    nearby.flatMap((cell) => {
      let seen = 0;
      for (const ends of linesOf(solid, arena.cells[cell]!)) {
        const line = lineAlong(ends)!;
        if (line < 0) return [];
        seen += line;
      }
      return [{ solid, cell, seen }];
    }),
  );
  const [stand, rival] = stands.sort((a, b) => b.seen - a.seen);
  if (!stand || stand.seen === rival?.seen) return;

  const faces = drawnFaces(stand.solid, arena.cells[stand.cell]!);
  const isShown = (at: Point) => faces.every((face) => !face || depthIn(face, at) < -CLEAR_OF_SOLID);
  const cells = new Set([...known, stand.cell]);
  const drawn = new Set<MeshEdge>();
  const corners = [...cells].flatMap((cell) => arena.cells[cell]!);
  for (const cell of cells) {
    for (const edge of arena.edges.filter((one) => one.cells.includes(cell))) {
      if (drawn.has(edge) || (lineAlong(edge.ends, isShown) ?? -1) < 0) continue;
      drawn.add(edge);
      corners.push(...edge.ends);
      for (const next of edge.cells) cells.add(next);
    }
  }

  const { origin, sides } = extentOf(stand.solid, corners);
  if (Math.min(...sides) < 0 || cellCount(stand.solid, sides) > MOST_CELLS) return;
  const own = arenaFor(stand.solid, sides);
  const lines = own.edges.map(({ ends }) => lineAlong(ends.map((end) => plus(end, origin)) as [Point, Point], isShown));
  const at = own.centres.findIndex((centre) => distance(plus(centre, origin), arena.centres[stand.cell]!) < 0.1);
  if (at < 0 || lines.includes(-1) || lines.filter((line) => line !== undefined).length !== drawn.size) return;
  yield { ...own, solid: stand.solid, sides, at, toPicture: (place) => toPicture(plus(place, origin)) };
}

const outlines = new Map<string, [Point, Point][]>();

/** Those of a solid. They differ only with the way that its cell points. */
function linesOf(solid: Solid, cell: Point[]): [Point, Point][] {
  const tidy = (at: Point) => minus(at, cell[0]!).map((step) => rounded(step, 4) + 0) as Point;
  const key = `${solid}${cell[1]![1] > cell[0]![1]}`;
  if (!outlines.has(key)) {
    const { edges } = meshOf(drawnFaces(solid, cell).flatMap((face) => (face ? [face.map(tidy)] : [])));
    outlines.set(
      key,
      edges.map(({ ends }) => ends),
    );
  }
  return outlines.get(key)!.map(([a, b]) => [plus(a, cell[0]!), plus(b, cell[0]!)]);
}

/** Of the smallest arena round some corners. */
function extentOf(solid: Solid, corners: Point[]): { origin: Point; sides: Cube['sides'] } {
  const [origin, [right, bottom]] = boundsOf(corners);
  if (solid === 'c') return { origin, sides: minus([right, bottom], origin) };
  // Where the two kinds of slanted line through each corner meet the top.
  const atTop = corners.map(([x, y]): Point => [x + (y - origin[1]) / ROW / 2, x - (y - origin[1]) / ROW / 2]);
  const [[first], [, last]] = boundsOf(atTop);
  const [top, rows] = [Math.round(last - first), Math.round((bottom - origin[1]) / ROW)];
  return { origin: [(first + last - rows) / 2, origin[1]], sides: [top, rows - top] };
}
