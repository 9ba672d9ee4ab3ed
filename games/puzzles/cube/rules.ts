import { MAX_GRID_SIDE } from '../../../contracts/pictures/grid-size.ts';
import { badId, EMPTY, Failure, matchId, type Notation, type Point } from '../kit/index.ts';
import { plotted } from '../rules/parts/mesh.ts';
import { type Arena, squares, triangles } from './arena.ts';
import { type Solid, SOLIDS } from './solids.ts';

export const MOST_CELLS = 256;

/** At each roll the solid's lowest face and the cell under it swap colours. The ID changes with them. */
export interface Cube extends Arena {
  solid: Solid;
  /** The app's two sizes. */
  sides: [number, number];
  blue: boolean[];
  /** The cell that the solid stands on. */
  at: number;
}

export const cellCount = (solid: Solid, [a, b]: Cube['sides']): number =>
  solid === 'c' ? a * b : a * a + b * b + 4 * a * b;

export const arenaFor = (solid: Solid, sides: Cube['sides']): Arena => (solid === 'c' ? squares : triangles)(...sides);

export function parseId(id: string): Cube {
  const form = /^([tcoi])(\d+)(?:x(\d+))?:([\da-fA-F]+),(\d+)$/;
  const [letter, top, bottom = top, digits, start] = matchId(id, form, 'A Cube', 'c4x4:8B03,12');
  const [solid, sides, at] = [letter as Solid, [Number(top), Number(bottom)] as Cube['sides'], Number(start)];
  const count = cellCount(solid, sides);
  if (!(count <= MOST_CELLS) || Math.max(...sides) > MAX_GRID_SIDE)
    throw new Failure('too-large', `Cube is played on at most ${MOST_CELLS} cells, and ${MAX_GRID_SIDE} in a row.`);
  if (count <= SOLIDS[solid].faces || (solid === 'c' && Math.min(...sides) < 2))
    throw badId(`${letter}${sides.join('x')} leaves the solid too little room.`);
  if (digits!.length !== Math.ceil(count / 4))
    throw badId(`${count} cells take ${Math.ceil(count / 4)} digits, but the game ID has ${digits!.length}.`);
  if (at >= count) throw badId(`The solid stands on cell ${start}, but the last is ${count - 1}.`);
  const arena = arenaFor(solid, sides);
  const blue = arena.cells.map((_, cell) => (parseInt(digits![cell >> 2]!, 16) & (8 >> (cell % 4))) > 0);
  return { ...arena, solid, sides, blue, at };
}

export function printId({ solid, sides, blue, at }: Pick<Cube, 'solid' | 'sides' | 'blue' | 'at'>): string {
  const bits = blue.map(Number).join('');
  const digits = bits.replace(/.{1,4}/g, (four) => parseInt(four.padEnd(4, '0'), 2).toString(16));
  return `${solid}${sides.join('x')}:${digits.toUpperCase()},${at}`;
}

export const inGridUnits = ({ rowHeight }: Arena, [x, y]: Point): Point => [x, y / rowHeight];

export default {
  parseId,
  printId,
  draw: ({ solid, centres, rowHeight, blue, at }) =>
    plotted(
      centres.map(([x, y], cell) => [
        [x - 0.5, Math.floor(y / rowHeight)],
        cell === at ? '@' : blue[cell] ? '#' : EMPTY,
      ]),
      [solid === 'c' ? 1 : 2, 1],
    ),
  claims: /^\s*[tcoi]\d+(x\d+)?\s*:\s*[\da-f]+\s*,/i,
} satisfies Notation<Cube>;
