import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import { cellAt, centreOf, DIRECTIONS, EMPTY, Failure, parseMarks, pick, stepFrom, toRows } from '../kit/index.ts';
import type { Gesture } from '../kit/index.ts';
import { FALSE, Model, type PuzzleSolver, TRUE } from '../kit/think.ts';
import { innerEdgesOf } from '../rules/edges.ts';
import { regionOfEach } from '../rules/regions.ts';
import { COLOURS, parseId, type RegionMap } from './rules.ts';

/**
 * The points of a region that are farthest from its border. The app cuts corners off cells, but never off one that has
 * three neighbours in its region, nor at an edge between two of its cells.
 */
function safePoints(map: RegionMap, regionOf: number[], cells: number[]): Point[] {
  const waysFrom = (cell: number) =>
    DIRECTIONS.filter((way) => regionOf[stepFrom(map, cell, way) ?? -1] === regionOf[cell]);
  const ways = cells.map(waysFrom);
  const most = Math.max(...ways.map(({ length }) => length));
  return cells.flatMap((cell, at): Point[] => {
    const [[x, y], [dx, dy] = [0, 0]] = [centreOf(map, cell), most < 3 ? ways[at]![0] : undefined];
    return ways[at]!.length === most ? [[x + dx / 2, y + dy / 2]] : [];
  });
}

export default {
  solve({ id, marks }, checkTime) {
    const map = parseId(id);
    const regionOf = regionOfEach(map.regions);
    const model = new Model(checkTime);
    const has = map.clues.map((clue) => {
      const literals = COLOURS.map((colour) => (clue ? (clue === colour ? TRUE : FALSE) : model.variable()));
      model.exactly(1, literals);
      return literals;
    });
    const touching = map.regions.map(() => new Set<number>());
    for (const edge of innerEdgesOf(map)) {
      const [one, other] = pick(regionOf, edge.cells).sort((a, b) => a - b) as [number, number];
      if (one === other || touching[one]!.has(other)) continue;
      touching[one]!.add(other);
      has[one]!.forEach((literal, colour) => model.implies([literal, has[other]![colour]!], []));
    }
    const points = map.regions.map((region) => safePoints(map, regionOf, region));
    const middles = points.map((all) => all[all.length >> 1]!);
    const cells = middles.map((middle) => cellAt(map, middle)!);
    const isTrue = model.onlySolution(has.flat(), (at) => centreOf(map, cells[Math.floor(at / COLOURS.length)]!));
    const wanted = has.map((literals) => COLOURS[literals.findIndex(isTrue)]!);

    // A colour is dragged from a region that has it. From a clue, that works in any order.
    const entered = parseMarks(marks, map, [EMPTY, ...COLOURS]);
    const shown = map.clues.map((clue, region) => clue ?? entered[cells[region]!]);
    const gestures = wanted.flatMap((colour, region): Gesture[] => {
      if (shown[region] === colour) return [];
      const to = middles[region]!;
      const sources = points.filter((_, other) => shown[other] === colour && wanted[other] === colour).flat();
      if (sources.length === 0) throw new Failure('unsupported', `No region has colour ${colour} to drag it from.`);
      return [{ type: 'drag', path: [sources.sort((a, b) => distance(a, to) - distance(b, to))[0]!, to] }];
    });
    return {
      solution: toRows(pick(wanted, regionOf), map.width),
      gestures,
      anyOrder: true,
    };
  },
  hinting: { names: Object.fromEntries(COLOURS.map((colour) => [colour, `of colour ${colour}`])) },
} satisfies PuzzleSolver;
