// A position is the solid's cell, and then the colour of each face and each cell. A picture hides some of them.
import { centroid } from '../../../contracts/messages/geometry.ts';
import { minus } from '../../../lib/geometry/vectors.ts';
import { Failure, type Puzzle } from '../kit/index.ts';
import { type Cube, printId } from './rules.ts';
import { drawnFaces, rollOver, SOLIDS } from './solids.ts';

export const [PLAIN, BLUE, UNKNOWN] = [0, 1, 2];
const LETTERS = '.#?';

export type Position = Uint8Array;

export const countOf = (colour: number, colours: Position): number =>
  colours.reduce((count, other) => count + Number(other === colour), 0);

export const facesIn = ({ solid }: Cube, position: Position): Position => position.subarray(1, 1 + SOLIDS[solid].faces);

/** Marks are a row with the colour of each face. A second, with that of each cell, is there if one of those is unknown. */
export function parsePosition(puzzle: Cube, marks: string[] = []): Position {
  const count = SOLIDS[puzzle.solid].faces;
  const [faces = '.'.repeat(count), cells = puzzle.blue.map((isBlue) => LETTERS[Number(isBlue)]).join('')] = marks;
  const colours = [...(faces + cells)].map((letter) => LETTERS.indexOf(letter));
  if (marks.length > 2 || faces.length !== count || cells.length !== puzzle.blue.length || colours.includes(-1))
    throw new Failure('bad-input', `Expected marks in a row of ${count}, one for each face, each one of "${LETTERS}".`);
  return Uint8Array.from([puzzle.at, ...colours]);
}

export function printPosition(puzzle: Cube, position: Position): Pick<Puzzle, 'id' | 'marks'> {
  const faces = facesIn(puzzle, position);
  const cells = position.subarray(1 + faces.length);
  const id = printId({ ...puzzle, at: position[0]!, blue: Array.from(cells, (colour) => colour === BLUE) });
  const rows = cells.includes(UNKNOWN) ? [faces, cells] : faces.some(Boolean) ? [faces] : undefined;
  return { id, marks: rows?.map((row) => Array.from(row, (colour) => LETTERS[colour]).join('')) };
}

/** There is as much blue as the solid has faces, which may tell what is hidden. Undefined if there cannot be. */
export function counted(puzzle: Cube, position: Position): Position | undefined {
  const colours = position.subarray(1);
  const [lacking, unknown] = [SOLIDS[puzzle.solid].faces - countOf(BLUE, colours), countOf(UNKNOWN, colours)];
  if (lacking < 0 || lacking > unknown) return undefined;
  const hidden = lacking === 0 ? PLAIN : lacking === unknown ? BLUE : UNKNOWN;
  return position.map((colour, at) => (at > 0 && colour === UNKNOWN ? hidden : colour));
}

/** A move is the cell that the solid rolls to. */
export function rollsOf({ solid, cells, edges }: Cube) {
  const { faces } = SOLIDS[solid];
  const exits = cells.map((): number[] => []);
  const turns = cells.map((): number[][] => []);
  const byWay = new Map<string, number[]>();
  for (const { ends, cells: pair } of edges.filter((edge) => edge.cells.length === 2)) {
    for (const [from, to] of [pair, pair.toReversed()] as [number, number][]) {
      const way = String(minus(centroid(cells[to]!), centroid(cells[from]!)).map((step) => Math.round(10 * step)));
      if (!byWay.has(way)) byWay.set(way, rollOver(solid, cells[from]!, cells[to]!, ends));
      exits[from]!.push(to);
      turns[from]![to] = byWay.get(way)!;
    }
  }
  const before = new Uint8Array(faces);
  return {
    exits,
    /** The faces that are in view. They are the same on every cell. */
    shown: drawnFaces(solid, cells[0]!).flatMap((corners, face) => (corners ? [face] : [])),
    play(this: void, position: Position, to: number): void {
      const turn = turns[position[0]!]![to]!;
      let isAllBlue = true;
      for (let face = 0; face < faces; face++) isAllBlue = (before[face] = position[1 + face]!) === BLUE && isAllBlue;
      for (let face = 0; face < faces; face++) position[1 + face] = before[turn[face]!]!;
      position[0] = to;
      if (isAllBlue) return;
      position[1] = position[1 + faces + to]!;
      position[1 + faces + to] = before[turn[0]!]!;
    },
  };
}
