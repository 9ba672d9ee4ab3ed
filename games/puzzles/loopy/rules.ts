import { massOf } from '../../../lib/geometry/polygons.ts';
import { badId, between, betweenEdges, EMPTY, LINE, matchId, parseSize, range } from '../kit/index.ts';
import type { GridSize, Notation, Point } from '../kit/index.ts';
import { plotted } from '../rules/parts/mesh.ts';
import { parseRuns, printRuns, spreadRuns } from '../rules/runs.ts';
import { parseMarks, type Tiling, tilingOf } from './tilings/tiling.ts';

/** One loop runs along the edges. Taps take an edge round `EDGE_MARKS`. */
export interface Loopy extends GridSize {
  /** In reading order, or that of the tiling: how many of a cell's edges are on the loop. */
  clues: (number | null)[];
  /** Unless its cells are squares. */
  tiling?: Tiling;
}

export function parseId(id: string): Loopy {
  const form = /^(\d+)(?:x(\d+))?(?:t(\d+))?(?:d[a-z])?:([\w,-]+)$/;
  const [across, down = across, type = '0', text] = matchId(id, form, 'A Loopy', '4x4t0:a1233d0c321');
  if (Number(type) === 0) {
    const size = parseSize(across, down);
    const wrong = /[^a-z0-4]/.exec(text!);
    if (wrong) throw badId(`A Loopy clue is from 0 to 4, but one is "${wrong[0]}".`);
    return { ...size, clues: parseRuns(text!, size, /\d/).map((clue) => (clue === null ? null : Number(clue))) };
  }
  const [, detail, runs] = /^(?:([^_]*)_)?(.*)$/.exec(text!)!;
  const tiling = tilingOf({ type: Number(type), columns: Number(across), rows: Number(down), detail });
  const { width, height, cells } = tiling;
  const clues = spreadRuns(runs!, /./).map((clue) => (clue === null ? null : parseInt(clue, 36)));
  if (clues.length !== cells.length)
    throw badId(`The game ID describes ${clues.length} cells, but its grid has ${cells.length}.`);
  const wrong = clues.findIndex((clue, cell) => clue !== null && !(clue <= cells[cell]!.length));
  if (wrong >= 0) throw badId(`Cell ${wrong + 1} has ${cells[wrong]!.length} sides, so its clue is from 0 to that.`);
  return { width, height, clues, tiling };
}

export function printId({ width, height, clues, tiling }: Loopy): string {
  const { type, columns, rows, detail } = tiling?.plan ?? { type: 0, columns: width, rows: height };
  const runs = printRuns(clues.map((clue) => clue?.toString(36).toUpperCase() ?? null));
  return `${columns}x${rows}t${type}:${detail === undefined ? '' : `${detail}_`}${runs}`;
}

function drawTiling({ clues }: Loopy, tiling: Tiling, entered?: string[]): string[][] {
  const marks = parseMarks(tiling, entered);
  const along = (mark: string, steps: number) =>
    tiling.edges.flatMap(({ ends }, at) =>
      mark === EMPTY || marks[at] === mark
        ? range(steps + 1).map((step): [Point, string] => [tiling.toTiles(between(...ends, step / steps)), mark])
        : [],
    );
  const written = clues.flatMap((clue, cell): [Point, string][] =>
    clue === null ? [] : [[massOf(tiling.cells[cell]!).centre, clue.toString(36).toUpperCase()]],
  );
  return plotted([...along(EMPTY, 8), ...along(LINE, 8), ...written], [3, 3]);
}

export default {
  parseId,
  printId,
  draw: (puzzle, entered) =>
    puzzle.tiling ? drawTiling(puzzle, puzzle.tiling, entered) : betweenEdges(puzzle, '-|', entered),
  prevails: true,
} satisfies Notation<Loopy>;
