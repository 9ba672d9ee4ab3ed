import { badId, cellsOf, inCells, matchId, parseSize, savedDigits, symbolOf } from '../kit/index.ts';
import type { GridSize, Notation } from '../kit/index.ts';
import { parseRegions, printRegions, regionsBetween } from '../rules/regions.ts';
import { parseNumbers, printNumbers } from '../rules/runs.ts';

/** Sudoku: each row, column and block holds each number once. */
export interface Solo extends GridSize {
  /** The size of a block in cells, or in the Jigsaw variant the cells of each. */
  blocks: GridSize | number[][];
  /** In reading order. */
  clues: (number | null)[];
  /** The X variant: both diagonals hold each number once too. */
  diagonals?: boolean;
  /** The Killer variant: the numbers in a cage differ, and make its sum. */
  cages?: { cells: number[]; sum: number }[];
}

const LONGEST_SIDE = 31;

export function blocksOf({ blocks, ...size }: Solo): number[][] {
  if (Array.isArray(blocks)) return blocks;
  const blockOf = (cell: number) =>
    [(cell % size.width) / blocks.width, cell / size.width / blocks.height].map(Math.floor).join();
  return regionsBetween(size, (cell, next) => blockOf(cell) !== blockOf(next));
}

/** The ID starts with a block's height and width. After the clues come Jigsaw's blocks, then Killer's cages and sums. */
export function parseId(id: string): Solo {
  const form = /^(\d+)(?:x(\d+))?((?:[jxka]|d[a-z]|[rm]d?\d)*):([a-z\d_]+(?:,[a-z_]+){0,2}(?:,[a-z\d_]+)?)$/;
  const [down, across, options, text] = matchId(id, form, 'A Solo', '2x2:a1d2b3d3a');
  const has = (option: string) => options!.includes(option);
  const block = { width: Number(across ?? (has('j') ? 1 : down)), height: Number(down) };
  const side = String(block.width * block.height);
  const size = parseSize(side, side, LONGEST_SIDE);
  const isJigsaw = has('j') || block.width === 1;
  const parts = text!.split(',');
  const expected = 1 + (isJigsaw ? 1 : 0) + (has('k') ? 2 : 0);
  if (parts.length !== expected) {
    throw badId(`This kind of Solo has ${expected} parts between commas, but the game ID has ${parts.length}.`);
  }

  const clues = parseNumbers(parts.shift()!, size);
  const wrong = clues.find((clue) => clue !== null && (clue < 1 || clue > size.width));
  if (wrong !== undefined) throw badId(`A clue of this Solo grid is from 1 to ${side}, but one is ${wrong}.`);
  return {
    ...size,
    blocks: isJigsaw ? parseJigsaw(parts.shift()!, size) : block,
    clues,
    ...(has('x') && { diagonals: true }),
    ...(has('k') && { cages: parseCages(parts[0]!, parts[1]!, size) }),
  };
}

function parseJigsaw(text: string, size: GridSize): number[][] {
  const blocks = parseRegions(checkedWalls(text), size);
  if (blocks.some((cells) => cells.length !== size.width)) throw badId(`Each block must have ${size.width} cells.`);
  return blocks;
}

function parseCages(walls: string, sumText: string, size: GridSize): Solo['cages'] {
  const sums = parseNumbers(sumText, size);
  return parseRegions(checkedWalls(walls), size).map((cells) => {
    const [sum, ...others] = cells.map((cell) => sums[cell]!).filter((clue) => clue !== null);
    if (sum === undefined || others.length > 0) throw badId('Each cage must have one sum.');
    return { cells, sum };
  });
}

function checkedWalls(text: string): string {
  if (/\d/.test(text)) throw badId("A Solo game ID's blocks and cages are written in letters and underscores.");
  return text;
}

export function printId(solo: Solo): string {
  const { blocks, cages, clues, diagonals } = solo;
  const parts = [printNumbers(clues)];
  if (Array.isArray(blocks)) parts.push(printRegions(blocks, solo));
  if (cages) {
    const regions = cages.map(({ cells }) => cells);
    const sums = cellsOf(solo).map((cell) => cages.find(({ cells }) => Math.min(...cells) === cell)?.sum ?? null);
    parts.push(printRegions(regions, solo), printNumbers(sums));
  }
  const shape = Array.isArray(blocks) ? `${solo.width}j` : `${blocks.height}x${blocks.width}`;
  return `${shape}${diagonals ? 'x' : ''}${cages ? 'k' : ''}:${parts.join()}`;
}

export default {
  parseId,
  printId,
  draw: ({ clues, ...size }, entered) =>
    inCells({ ...size, clues: clues.map((clue) => clue && symbolOf(clue)) }, entered),
  readMove: savedDigits(),
} satisfies Notation<Solo>;
