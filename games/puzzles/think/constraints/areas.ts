import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { innerEdgesOf } from '../../rules/edges.ts';
import { cellsOf } from '../../rules/grid.ts';
import { type Known, type Literal, type Model, not } from './model.ts';

interface Side {
  wall: Literal;
  beyond: number;
}

/** Cells that are known to share a region, and the walls whose absence shows it. */
interface Patch {
  cells: number[];
  gaps: Literal[];
}

/**
 * `walls`, one for each inner edge, cut the grid into regions, and none stands inside one. `areas[cell][n]` says that a
 * cell's region has n + 1 cells. The caller states that each cell has one area, and the same as its region's others.
 */
export function regionsOfAreas(model: Model, size: GridSize, walls: Literal[], areas: Literal[][]): void {
  const sides = cellsOf(size).map((): Side[] => []);
  const atCorner = new Map<string, Literal[]>();
  innerEdgesOf(size).forEach(({ cells: [one, other], ends }, at) => {
    const wall = walls[at]!;
    sides[one!]!.push({ wall, beyond: other! });
    sides[other!]!.push({ wall, beyond: one! });
    for (const end of ends.map(String)) atCorner.set(end, [...(atCorner.get(end) ?? []), wall]);
  });
  for (const meeting of atCorner.values()) {
    if (meeting.length === 4) meeting.forEach((wall, at) => model.implies([wall], meeting.toSpliced(at, 1)));
  }

  model.eagerly((valueOf) => {
    const [patchOf, clauses] = [patchesBy(sides, valueOf), [] as Literal[][]];
    for (let cell = 0; cell < sides.length; cell++) {
      const patch = patchOf[cell]!;
      if (patch.cells[0] === cell) judge(patch, patchOf, valueOf, clauses);
    }
    return clauses;
  });

  function judge(patch: Patch, patchOf: Patch[], valueOf: Known, clauses: Literal[][]): void {
    const { cells, gaps } = patch;
    const own = areas[cells[0]!]!;
    let [least, most] = [1, own.length];
    while (valueOf(own[least - 1]!) === false) least++;
    while (valueOf(own[most - 1]!) === false) most--;
    if (least < cells.length) return void clauses.push([not(own[least - 1]!), ...gaps]);

    let exits = 0;
    for (const cell of cells) {
      for (const { wall, beyond } of sides[cell]!) {
        const [other, isWall] = [patchOf[beyond]!, valueOf(wall)];
        if (other === patch) {
          if (isWall !== false) clauses.push([not(wall), ...gaps]);
        } else if (isWall === undefined) {
          exits++;
          if (cells.length + other.cells.length > most)
            clauses.push([wall, ...gaps, ...other.gaps, ...own.slice(most)]);
        }
      }
    }
    if (exits === 0 && most === cells.length) return;
    if (exits <= (least > cells.length ? 1 : 0)) {
      const rim = cells.flatMap((cell) => sides[cell]!.filter(({ beyond }) => patchOf[beyond] !== patch));
      clauses.push([...own.slice(0, cells.length), ...rim.map(({ wall }) => not(wall))]);
    } else if (most > cells.length) needsRoom(cells, most, valueOf, clauses);
  }

  /** A region cannot have an area if fewer cells than that are in reach. */
  function needsRoom(cells: number[], area: number, valueOf: Known, clauses: Literal[][]): void {
    const [room, bars] = [[...cells], [] as Literal[]];
    for (let at = 0; at < room.length; at++) {
      for (const { wall, beyond } of sides[room[at]!]!) {
        if (room.includes(beyond)) continue;
        const fits = areas[beyond]![area - 1]!;
        if (valueOf(fits) === false) bars.push(fits);
        else if (valueOf(wall)) bars.push(not(wall));
        else if (room.push(beyond) >= area) return;
      }
    }
    clauses.push([not(areas[cells[0]!]![area - 1]!), ...bars]);
  }
}

/** For each cell. */
function patchesBy(sides: Side[][], valueOf: Known): Patch[] {
  const patchOf = Array<Patch>(sides.length);
  for (let first = 0; first < sides.length; first++) {
    if (patchOf[first]) continue;
    const patch: Patch = (patchOf[first] = { cells: [first], gaps: [] });
    for (const cell of patch.cells) {
      for (const { wall, beyond } of sides[cell]!) {
        if (patchOf[beyond] || valueOf(wall) !== false) continue;
        patchOf[beyond] = patch;
        patch.cells.push(beyond);
        patch.gaps.push(wall);
      }
    }
  }
  return patchOf;
}
