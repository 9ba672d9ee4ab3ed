// Cages and blocks: a square grid cut into regions, written as the gaps between its walls.
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { innerEdgesOf } from './edges.ts';
import { badId, cellsOf, columnsOf, neighboursOf, rowsOf } from './grid.ts';
import { parseGaps, printGaps } from './runs.ts';

/** The regions that walls leave, each in reading order and ordered by its first cell. `isWall` gets the lower cell first. */
export function regionsBetween(size: GridSize, isWall: (cell: number, next: number) => boolean): number[][] {
  const unvisited = new Set(cellsOf(size));
  const regions: number[][] = [];
  for (const first of unvisited) {
    const region = [first];
    unvisited.delete(first);
    for (const cell of region) {
      const open = neighboursOf(size, cell).filter((next) => !isWall(Math.min(cell, next), Math.max(cell, next)));
      region.push(...open.filter((next) => unvisited.delete(next)));
    }
    regions.push(region.sort((a, b) => a - b));
  }
  return regions;
}

/** The same, where `isWall` gets the index of an inner edge. */
export function regionsWithin(size: GridSize, isWall: (edge: number) => boolean): number[][] {
  const walled = new Set(innerEdgesOf(size).flatMap(({ cells }, edge) => (isWall(edge) ? cells.join() : [])));
  return regionsBetween(size, (cell, next) => walled.has(`${cell},${next}`));
}

/** For each cell, the index of its region. */
export function regionOfEach(regions: readonly number[][]): number[] {
  const regionOf = Array<number>(regions.reduce((sum, { length }) => sum + length, 0));
  regions.forEach((cells, region) => cells.forEach((cell) => (regionOf[cell] = region)));
  return regionOf;
}

/** Along each row, then down each column. */
const pairsOf = (size: GridSize) =>
  [...rowsOf(size), ...columnsOf(size)].flatMap((line) => line.slice(1).map((next, at) => [line[at]!, next] as const));

export function parseRegions(text: string, size: GridSize): number[][] {
  const [walls, pairs] = [parseGaps(text), pairsOf(size)];
  if (walls.length !== pairs.length) {
    const grid = `${size.width}x${size.height}`;
    throw badId(`The game ID describes ${walls.length} inner edges, but a ${grid} grid has ${pairs.length}.`);
  }
  const walled = new Set(pairs.filter((_, at) => walls[at]).map((pair) => pair.join()));
  return regionsBetween(size, (cell, next) => walled.has(`${cell},${next}`));
}

export function printRegions(regions: readonly number[][], size: GridSize): string {
  const regionOf = regionOfEach(regions);
  return printGaps(pairsOf(size).map(([cell, next]) => regionOf[cell] !== regionOf[next]));
}
