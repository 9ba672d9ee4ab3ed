import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { innerEdgesOf } from '../../rules/edges.ts';
import { cellsOf } from '../../rules/grid.ts';
import { FALSE, type Known, type Literal, type Model, not } from './model.ts';

interface Side {
  wall: Literal;
  edge: number;
  beyond: number;
}

/**
 * `walls`, one for each inner edge, cut the grid into regions, and none stands inside one. `areas[cell][n]` says that a
 * cell's region has n + 1 cells. The caller states that each cell has one area, and the same as its region's others.
 * If it also states that no wall parts equal areas, or how many inner walls some cells have, more can be concluded.
 */
export function regionsOfAreas(
  model: Model,
  size: GridSize,
  walls: Literal[],
  areas: Literal[][],
  { alikeMerge = false, wallCounts = [] as (number | null)[] },
) {
  const sides = cellsOf(size).map((): Side[] => []);
  const atCorner = cellsOf(size).map((): Literal[] => []);
  innerEdgesOf(size).forEach(({ cells: [one, other], ends }, at) => {
    const wall = walls[at]!;
    sides[one!]!.push({ wall, edge: at, beyond: other! });
    sides[other!]!.push({ wall, edge: at, beyond: one! });
    for (const [x, y] of ends) if (x < size.width) atCorner[y * size.width + x]?.push(wall);
  });
  for (const meeting of atCorner) {
    if (meeting.length === 4) meeting.forEach((wall, at) => model.implies([wall], meeting.toSpliced(at, 1)));
  }

  const look = new Look(walls, sides, areas);
  model.eagerly((valueOf) => {
    const clauses = look.again(valueOf);
    const growing = look.patches.filter((patch) => look.checkSize(patch));
    if (alikeMerge) for (const patch of growing) look.keepApart(patch);
    if (clauses.length === 0) wallCounts.forEach((count, cell) => count !== null && look.pairSides(cell, count));
    if (clauses.length === 0) look.checkRoom(growing);
    if (clauses.length === 0 && alikeMerge) for (const patch of growing) look.findNecks(patch);
    return clauses;
  });
}

/** Cells that are known to share a region: a stretch of a look's `order`. */
interface Patch {
  start: number;
  size: number;
  /** Of the areas that it may still have. */
  least: number;
  most: number;
  /** The literals of its first cell's areas. */
  areas: Literal[];
}

/** What follows from the walls and areas that are known. A search takes hundreds of looks, so they share their arrays. */
class Look {
  patches: Patch[] = [];
  private clauses: Literal[][] = [];
  private valueOf: Known = () => undefined;
  /** By edge. */
  private readonly isWall: (boolean | undefined)[] = [];
  /** The cells, patch by patch, and for each but a patch's first, the wall whose absence joins it. */
  private readonly order: number[] = [];
  private readonly gaps: Literal[] = [];
  /** By cell. */
  private readonly patchOf: (Patch | undefined)[];
  private readonly reachedBy: number[];
  /** The latest search for room: its number, the cells that it reached, and what stopped it. */
  private search = 0;
  private room: number[] = [];
  private bars: Literal[] = [];

  constructor(
    private readonly walls: Literal[],
    private readonly sides: Side[][],
    private readonly areas: Literal[][],
  ) {
    this.patchOf = sides.map(() => undefined);
    this.reachedBy = sides.map(() => 0);
  }

  /** Finds the patches, and gives the list that the checks add their clauses to. */
  again(valueOf: Known): Literal[][] {
    const { walls, sides, isWall, order, gaps, patchOf } = this;
    [this.valueOf, this.patches] = [valueOf, []];
    for (let edge = 0; edge < walls.length; edge++) isWall[edge] = valueOf(walls[edge]!);
    patchOf.fill(undefined);
    for (let first = 0, end = 0; first < sides.length; first++) {
      if (patchOf[first]) continue;
      const areas = this.areas[first]!;
      const patch = (patchOf[first] = { start: end, size: 0, least: 1, most: areas.length, areas });
      while (valueOf(areas[patch.most - 1]!) === false) patch.most--;
      if (valueOf(areas[patch.most - 1]!)) patch.least = patch.most;
      while (valueOf(areas[patch.least - 1]!) === false) patch.least++;
      gaps[end] = FALSE;
      for (order[end++] = first; patch.start + patch.size < end; patch.size++) {
        for (const { wall, edge, beyond } of sides[order[patch.start + patch.size]!]!) {
          if (isWall[edge] !== false || patchOf[beyond]) continue;
          patchOf[beyond] = patch;
          gaps[end] = wall;
          order[end++] = beyond;
        }
      }
      this.patches.push(patch);
    }
    return (this.clauses = []);
  }

  /** A patch may not grow too large, and one that is too small needs a way out. True if it may still grow. */
  checkSize(patch: Patch): boolean {
    const { clauses, patchOf, sides, isWall } = this;
    const { start, size, least, most, areas } = patch;
    if (least < size) clauses.push([not(areas[least - 1]!), ...this.gapsOf(patch)]);
    let exits = 0;
    for (let at = start; at < start + size; at++) {
      for (const { wall, edge, beyond } of sides[this.order[at]!]!) {
        const other = patchOf[beyond]!;
        if (other === patch) {
          if (isWall[edge] !== false) clauses.push([not(wall), ...this.gapsOf(patch)]);
        } else if (isWall[edge] === undefined) {
          exits++;
          if (size + other.size > most)
            clauses.push([wall].concat(this.gapsOf(patch), this.gapsOf(other), areas.slice(most)));
        }
      }
    }
    if (most <= size) return false;
    if (exits > (least > size ? 1 : 0)) return true;
    const wayOut = areas.slice(0, size);
    for (const cell of this.cellsOf(patch))
      for (const { wall, beyond } of sides[cell]!) if (patchOf[beyond] !== patch) wayOut.push(not(wall));
    clauses.push(wayOut);
    return false;
  }

  /** A cell cannot have the area of its neighbours if they would then merge into too many. */
  keepApart({ start, size, least, most, areas }: Patch): void {
    if (size > 1 || least === most) return;
    const cell = this.order[start]!;
    const beside = this.sides[cell]!.map(({ beyond }) => this.patchOf[beyond]!);
    for (const { least: area, most: limit } of beside) {
      if (area !== limit || this.valueOf(areas[area - 1]!) === false) continue;
      const alike = beside.filter((one, at) => one.least === area && one.most === area && beside.indexOf(one) === at);
      if (alike.reduce((sum, one) => sum + one.size, 1) <= area) continue;
      const merged = [cell].concat(...alike.map((one) => this.cellsOf(one)));
      this.clauses.push(merged.map((member) => not(this.areas[member]![area - 1]!)));
    }
  }

  /** Two sides of a cell that face one patch both have a wall, or neither has. Its `count` may allow only one of those. */
  pairSides(cell: number, count: number): void {
    const { isWall, patchOf } = this;
    const sides = this.sides[cell]!;
    for (const side of sides) {
      if (isWall[side.edge] !== undefined) continue;
      const faced = patchOf[side.beyond]!;
      if (faced.size < 3 || !sides.some((other) => other !== side && patchOf[other.beyond] === faced)) continue;
      const others = sides.filter(({ beyond }) => patchOf[beyond] !== faced);
      const walls = others.filter(({ edge }) => isWall[edge]).map(({ wall }) => not(wall));
      const gaps = others.filter(({ edge }) => isWall[edge] === false).map(({ wall }) => wall);
      if (walls.length + 2 > count) this.clauses.push([not(side.wall), ...walls, ...this.gapsOf(faced)]);
      if (others.length - gaps.length < count) this.clauses.push([side.wall, ...gaps, ...this.gapsOf(faced)]);
    }
  }

  /** A region cannot have an area if fewer cells than that are in reach. */
  checkRoom(patches: Patch[]): void {
    const smallest = patches.reduce((area, { least }) => Math.min(area, least), Infinity);
    for (let area = smallest; area <= this.areas[0]!.length; area++) {
      const firstSearch = this.search + 1;
      for (const patch of patches) {
        const has = patch.areas[area - 1]!;
        // A cell that an earlier search reached has the same room as that one found.
        if (area <= patch.size || this.reachedBy[this.order[patch.start]!]! >= firstSearch) continue;
        if (this.valueOf(has) === false || this.hasRoom(patch, area)) continue;
        for (const cell of this.room) this.clauses.push([not(this.areas[cell]![area - 1]!), ...this.bars]);
      }
    }
  }

  /** A cell without which a region lacks room is part of it. */
  findNecks(patch: Patch): void {
    const { least, most: area, areas, size } = patch;
    if (least !== area || !this.hasRoom(patch, area)) return;
    for (const neck of this.room.slice(size)) {
      const fits = this.areas[neck]![area - 1]!;
      if (!this.valueOf(fits) && !this.hasRoom(patch, area, neck))
        this.clauses.push([not(areas[area - 1]!), fits, ...this.bars]);
    }
  }

  private hasRoom(patch: Patch, area: number, avoided = -1): boolean {
    const { reachedBy, isWall } = this;
    const search = ++this.search;
    const room = (this.room = this.cellsOf(patch));
    const bars: Literal[] = (this.bars = []);
    for (const cell of room) reachedBy[cell] = search;
    for (const cell of room) {
      for (const { wall, edge, beyond } of this.sides[cell]!) {
        if (beyond === avoided || reachedBy[beyond] === search) continue;
        const fits = this.areas[beyond]![area - 1]!;
        if (this.valueOf(fits) === false) bars.push(fits);
        else if (isWall[edge]) bars.push(not(wall));
        else {
          reachedBy[beyond] = search;
          if (room.push(beyond) >= area) return true;
        }
      }
    }
    return false;
  }

  private cellsOf({ start, size }: Patch): number[] {
    return this.order.slice(start, start + size);
  }

  private gapsOf({ start, size }: Patch): Literal[] {
    return this.gaps.slice(start + 1, start + size);
  }
}
