import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { innerEdgesOf } from '../../rules/edges.ts';
import { cellsOf } from '../../rules/grid.ts';
import { type Known, type Literal, type Model, not } from './model.ts';

interface Side {
  wall: Literal;
  beyond: number;
}

/** Cells that are known to share a region. */
interface Patch {
  cells: number[];
  /** The walls whose absence shows that. */
  gaps: Literal[];
  /** Of the areas that it may still have. */
  least: number;
  most: number;
}

/**
 * `walls`, one for each inner edge, cut the grid into regions, and none stands inside one. `areas[cell][n]` says that a
 * cell's region has n + 1 cells. The caller states that each cell has one area, and the same as its region's others.
 * Where `alikeMerge`, it also states that no wall parts equal areas.
 */
export function regionsOfAreas(model: Model, size: GridSize, walls: Literal[], areas: Literal[][], alikeMerge = false) {
  const sides = cellsOf(size).map((): Side[] => []);
  const atCorner = cellsOf(size).map((): Literal[] => []);
  innerEdgesOf(size).forEach(({ cells: [one, other], ends }, at) => {
    const wall = walls[at]!;
    sides[one!]!.push({ wall, beyond: other! });
    sides[other!]!.push({ wall, beyond: one! });
    for (const [x, y] of ends) if (x < size.width) atCorner[y * size.width + x]?.push(wall);
  });
  for (const meeting of atCorner) {
    if (meeting.length === 4) meeting.forEach((wall, at) => model.implies([wall], meeting.toSpliced(at, 1)));
  }

  model.eagerly((valueOf) => {
    const look = new Look(sides, areas, valueOf);
    const growing = look.patches.filter((patch) => look.checkSize(patch));
    if (alikeMerge) for (const patch of growing) look.keepApart(patch);
    if (look.clauses.length === 0) for (const patch of growing) look.checkRoom(patch);
    if (look.clauses.length === 0 && alikeMerge) for (const patch of growing) look.findNecks(patch);
    return look.clauses;
  });
}

/** What follows from the walls and areas that are known at one moment. */
class Look {
  readonly clauses: Literal[][] = [];
  readonly patches: Patch[] = [];
  private readonly patchOf: Patch[];

  constructor(
    private readonly sides: Side[][],
    private readonly areas: Literal[][],
    private readonly valueOf: Known,
  ) {
    const patchOf = (this.patchOf = Array<Patch>(sides.length));
    areas.forEach((own, first) => {
      if (patchOf[first]) return;
      const patch: Patch = (patchOf[first] = { cells: [first], gaps: [], least: 1, most: own.length });
      while (valueOf(own[patch.least - 1]!) === false) patch.least++;
      while (valueOf(own[patch.most - 1]!) === false) patch.most--;
      for (const cell of patch.cells) {
        for (const { wall, beyond } of sides[cell]!) {
          if (patchOf[beyond] || valueOf(wall) !== false) continue;
          patchOf[beyond] = patch;
          patch.cells.push(beyond);
          patch.gaps.push(wall);
        }
      }
      this.patches.push(patch);
    });
  }

  /** A patch may not grow too large, and one that is too small needs a way out. True if it may still grow. */
  checkSize(patch: Patch): boolean {
    const { clauses, patchOf, sides } = this;
    const { cells, gaps, least, most } = patch;
    const own = this.areas[cells[0]!]!;
    if (least < cells.length) clauses.push([not(own[least - 1]!), ...gaps]);
    let exits = 0;
    for (const cell of cells) {
      for (const { wall, beyond } of sides[cell]!) {
        const other = patchOf[beyond]!;
        const isWall = this.valueOf(wall);
        if (other === patch) {
          if (isWall !== false) clauses.push([not(wall), ...gaps]);
        } else if (isWall === undefined) {
          exits++;
          if (cells.length + other.cells.length > most)
            clauses.push([wall, ...gaps, ...other.gaps, ...own.slice(most)]);
        }
      }
    }
    if (most <= cells.length) return false;
    if (exits > (least > cells.length ? 1 : 0)) return true;
    const rim = cells.flatMap((cell) => sides[cell]!.filter(({ beyond }) => patchOf[beyond] !== patch));
    clauses.push([...own.slice(0, cells.length), ...rim.map(({ wall }) => not(wall))]);
    return false;
  }

  /** A cell cannot have the area of its neighbours if they would then merge into too many. */
  keepApart({ cells, least, most }: Patch): void {
    if (cells.length > 1 || least === most) return;
    const beside = this.sides[cells[0]!]!.map(({ beyond }) => this.patchOf[beyond]!);
    for (const { least: area, most: limit } of beside) {
      if (area !== limit || this.valueOf(this.areas[cells[0]!]![area - 1]!) === false) continue;
      const alike = beside.filter((one, at) => one.least === area && one.most === area && beside.indexOf(one) === at);
      if (alike.reduce((sum, one) => sum + one.cells.length, 1) <= area) continue;
      const merged = [cells, ...alike.map((one) => one.cells)].flat();
      this.clauses.push(merged.map((cell) => not(this.areas[cell]![area - 1]!)));
    }
  }

  /** A region cannot have an area if fewer cells than that are in reach. */
  checkRoom({ cells, least, most }: Patch): void {
    for (let area = Math.max(least, cells.length + 1); area <= most; area++) {
      const has = this.areas[cells[0]!]![area - 1]!;
      if (this.valueOf(has) === false) continue;
      const bars = [not(has)];
      if (this.roomFor(cells, area, bars).length < area) this.clauses.push(bars);
    }
  }

  /** A cell without which a region lacks room is part of it. */
  findNecks({ cells, least, most: area }: Patch): void {
    if (least !== area) return;
    for (const neck of this.roomFor(cells, area, []).slice(cells.length)) {
      const fits = this.areas[neck]![area - 1]!;
      const bars = [not(this.areas[cells[0]!]![area - 1]!), fits];
      if (!this.valueOf(fits) && this.roomFor(cells, area, bars, neck).length < area) this.clauses.push(bars);
    }
  }

  /** Up to `area` cells that a region of that area can reach. What stops it is added to `bars`. */
  private roomFor(cells: number[], area: number, bars: Literal[], avoided = -1): number[] {
    const room = cells.slice();
    for (const cell of room) {
      for (const { wall, beyond } of this.sides[cell]!) {
        if (beyond === avoided || room.includes(beyond)) continue;
        const fits = this.areas[beyond]![area - 1]!;
        if (this.valueOf(fits) === false) bars.push(fits);
        else if (this.valueOf(wall)) bars.push(not(wall));
        else if (room.push(beyond) >= area) return room;
      }
    }
    return room;
  }
}
