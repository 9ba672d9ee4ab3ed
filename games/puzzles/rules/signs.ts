// What a puzzle's `signs` exports by default: what it shows where. Its reader and its pictures both go by this.
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import type { Box } from '../../../lib/imaging/grid/grid.ts';
import { edgesOf, innerEdgesOf } from './edges.ts';
import { cellsOf, centreOf, EMPTY } from './grid.ts';

/** Classes that many puzzles have. A clue and an entry are written; notes are pencil marks, which count as nothing. */
export const [CLUE, ENTRY, NOTES] = ['clue', 'entry', '*'];

export interface Layer {
  /** Each at a whole or half unit, at most 1 outside the grid; but anywhere in a layer with no classes. */
  places: (size: GridSize) => Point[];
  /** The first is what a place holds if it holds nothing. A layer with none holds only texts. */
  classes: string[];
  /** Those of them that a player makes. */
  marks?: string[];
  /** Where a clue or an entry is written, from its place. */
  box?: Box;
  /** Where its ink is told, if that is not round the place. */
  inkBox?: Box;
}

/** A class, or a written one with its text. */
export type Sign = string | [name: string, text: string];

/** Its text if it is written, and otherwise its class. */
export const valueOf = (sign: Sign): string => (typeof sign === 'string' ? sign : sign[1]);

export interface Signs<Name extends string = string> {
  layers: Record<Name, Layer>;
  /** What each layer holds, in the order of its places, for a game ID and a player's marks. */
  shown(id: string, marks?: string[]): Record<Name, Sign[]>;
  /** Turned, it is simply another puzzle. */
  hasNoTop?: boolean;
  /** It has a second form, `GAME/nodes`, whose lines run through the middles of its cells instead of round them. */
  hasNodesForm?: boolean;
  /** Forms that show other things, each a kind `GAME/VARIANT` with layers of its own. */
  variants?: Record<string, Signs>;
}

interface SignsOf<Parsed, Name extends string> extends Omit<Signs<Name>, 'shown'> {
  /** A layer that it leaves out shows the player's marks. */
  shown(puzzle: Parsed, marks: string[] | undefined, id: string): Partial<Record<NoInfer<Name>, Sign[]>>;
}

export function defineSigns<Parsed extends GridSize, Name extends string>(
  parseId: (id: string) => Parsed,
  signs: SignsOf<Parsed, Name>,
): Signs<Name> {
  return {
    ...signs,
    shown(id, marks) {
      const puzzle = parseId(id);
      const own = signs.shown(puzzle, marks, id);
      const signsOn = (name: Name) => own[name] ?? marksAt(signs.layers[name].places, puzzle, marks);
      return Object.fromEntries(Object.keys(signs.layers).map((name) => [name, signsOn(name as Name)])) as never;
    },
  };
}

/** A facet and its variants, by their kinds. */
export const withVariants = <Facet extends { variants?: Record<string, Facet> }>(
  game: string,
  facet: Facet,
): [kind: string, Facet][] => [
  [game, facet],
  ...Object.entries(facet.variants ?? {}).map(([name, variant]): [string, Facet] => [`${game}/${name}`, variant]),
];

export const nodesKindOf = (game: string): string => `${game}/nodes`;

/** As the network knows it. */
export const layerName = (kind: string, layer: string): string => `${kind}.${layer}`;

export const CELLS = (size: GridSize): Point[] => cellsOf(size).map((cell) => centreOf(size, cell));
export const EDGES = (size: GridSize): Point[] => edgesOf(size).map(({ middle }) => middle);
export const INNER_EDGES = (size: GridSize): Point[] => innerEdgesOf(size).map(({ middle }) => middle);

/** Beside each column at the level `y`, and then beside each row at `x`. */
export const besideLines = ({ width, height }: GridSize, x: number, y: number): Point[] => [
  ...range(width).map((column): Point => [column + 0.5, y]),
  ...range(height).map((row): Point => [x, row + 0.5]),
];

export const centred = (width: number, height = width): Box => ({
  left: -width / 2,
  top: -height / 2,
  right: width / 2,
  bottom: height / 2,
});

export const boxAt = ([x, y]: Point, { left, top, right, bottom }: Box): Box => ({
  left: x + left,
  top: y + top,
  right: x + right,
  bottom: y + bottom,
});

/** A cell's clue if it has one, or else the mark on it. A number is written. */
export const cluesOrMarks = (clues: (number | string | null)[], marks?: string[]): Sign[] =>
  clues.map((clue, cell) => (typeof clue === 'number' ? [CLUE, String(clue)] : (clue ?? markAt(marks, cell))));

export const markAt = (marks: string[] | undefined, cell: number): string =>
  marks?.[Math.floor(cell / marks[0]!.length)]?.[cell % marks[0]!.length] ?? EMPTY;

export const entryOf = (mark: string): Sign => (mark === EMPTY || mark === NOTES ? mark : [ENTRY, mark]);

/** The same as `cluesOrMarks` where a player writes too. */
export const cluesOrEntries = (clues: (number | string | null)[], marks?: string[]): Sign[] =>
  clues.map((clue, cell) => (clue ? [CLUE, String(clue)] : entryOf(markAt(marks, cell))));

/** Places that have a written clue or nothing. */
export const cluesIn = (box: Box, places: Layer['places'] = CELLS): Layer => ({ places, classes: [EMPTY, CLUE], box });

/** Places that have one of these marks of a player, or nothing. */
export const marksOn = (places: Layer['places'], marks: string[]): Layer => ({
  places,
  classes: [EMPTY, ...marks],
  marks,
});

/** A cell with a clue, a player's entry or pencil marks. */
export const digitsIn = (box: Box): Layer => ({
  places: CELLS,
  classes: [EMPTY, NOTES, CLUE, ENTRY],
  marks: [NOTES, ENTRY],
  box,
});

/** The marks are rows of cells, or rows of the lattice of half cells. */
export function marksAt(places: Layer['places'], size: GridSize, marks?: string[]): Sign[] {
  const scale = marks?.length === size.height ? 1 : 2;
  return places(size).map(([x, y]) => marks?.[Math.floor(scale * y)]?.[Math.floor(scale * x)] ?? EMPTY);
}

export const WALL = '#';

/** For each inner edge, whether it parts two regions. */
export function wallsBetween(regions: number[][], size: GridSize): Sign[] {
  const regionOf = new Map(regions.flatMap((cells, region) => cells.map((cell) => [cell, region])));
  return innerEdgesOf(size).map(({ cells: [a, b] }) => (regionOf.get(a!) === regionOf.get(b!) ? EMPTY : WALL));
}

/** Where a key of a keypad is read, from the box that just holds its ink. */
export function boxRoundKey({ left, top, right, bottom }: Box): Box {
  return boxAt([(left + right) / 2, (top + bottom) / 2], centred(1.8 * (bottom - top)));
}
