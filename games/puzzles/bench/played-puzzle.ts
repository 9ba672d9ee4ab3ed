import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import type { Random } from '../../../lib/geometry/random.ts';
import * as lightup from '../lightup/rules.ts';
import * as range from '../range/rules.ts';
import { edgesOf, innerEdgesOf, LINE, NO_LINE } from '../rules/edges.ts';
import { EMPTY } from '../rules/grid.ts';
import { describeId } from '../rules/notations.ts';
import type { PuzzleName } from '../schemas/names.ts';
import type { Bitmap, Desktop } from '../simulate/desktop.ts';
import { screenshot } from '../simulate/puzzle-app.ts';
import * as solo from '../solo/rules.ts';
import * as tents from '../tents/rules.ts';
import { solve } from '../think/solve.ts';
import * as unruly from '../unruly/rules.ts';
import { nightTheme } from './night-theme.ts';

interface Play {
  /** As the app's saved games name it. */
  title: string;
  /** Whether a player can mark a place of the solution's rows. */
  isFree(id: string, size: GridSize): (x: number, y: number) => boolean;
  /** What a player may enter, rightly or not; a note that a place stays empty comes last. */
  marks(size: GridSize): string;
  move(mark: string, x: number, y: number, size: GridSize): string;
}

const unclued = (clues: (id: string) => unknown[], blank: unknown) => (id: string, size: GridSize) => {
  const all = clues(id);
  return (x: number, y: number) => all[y * size.width + x] === blank;
};
const onEdges = (edges: typeof edgesOf) => (_: string, size: GridSize) => {
  const middles = new Set(edges(size).map(({ middle }) => middle.join()));
  return (x: number, y: number) => middles.has([x / 2, y / 2].join());
};
const digits: Pick<Play, 'marks' | 'move'> = {
  marks: ({ width }) => '123456789abcdefg'.slice(0, width),
  move: (mark, x, y) => `R${x},${y},${parseInt(mark, 36)}`,
};

const PLAYS: Record<Exclude<PuzzleName, 'fifteen'>, Play> = {
  unruly: {
    title: 'Unruly',
    isFree: unclued((id) => unruly.parseId(id).givens, EMPTY),
    marks: () => 'BW',
    move: (mark, x, y) => `P${mark === 'B' ? 1 : 0},${x},${y}`,
  },
  lightup: {
    title: 'Light Up',
    isFree: unclued((id) => lightup.parseId(id).clues, null),
    marks: () => 'Lx',
    move: (mark, x, y) => `${mark === 'L' ? 'L' : 'I'}${x},${y}`,
  },
  range: {
    title: 'Range',
    isFree: unclued((id) => range.parseId(id).clues, null),
    marks: () => 'Bx',
    move: (mark, x, y) => `${mark === 'B' ? 'B' : 'W'},${y},${x}`,
  },
  tents: {
    title: 'Tents',
    isFree: unclued((id) => tents.parseId(id).trees, false),
    marks: () => 'Ax',
    move: (mark, x, y) => `${mark === 'A' ? 'T' : 'N'}${x},${y}`,
  },
  solo: { title: 'Solo', isFree: unclued((id) => solo.parseId(id).clues, null), ...digits },
  keen: { title: 'Keen', isFree: () => () => true, ...digits },
  loopy: {
    title: 'Loopy',
    isFree: onEdges(edgesOf),
    marks: () => LINE + NO_LINE,
    move: (mark, x, y, size) => loopyEdges(size).indexOf([x, y].join()) + (mark === LINE ? 'y' : 'n'),
  },
  // A line may not touch a dot, so here no mistakes are made.
  galaxies: { title: 'Galaxies', isFree: onEdges(innerEdgesOf), marks: () => '', move: (_, x, y) => `E${x},${y}` },
  pearl: {
    title: 'Pearl',
    isFree: onEdges(innerEdgesOf),
    marks: () => LINE + NO_LINE,
    move(mark, x, y) {
      const [letter, column, row] = [mark === LINE ? 'F' : 'M', Math.floor(x / 2), Math.floor(y / 2)];
      return x % 2 === 0
        ? `${letter}1,${column - 1},${row};${letter}4,${column},${row}`
        : `${letter}8,${column},${row - 1};${letter}2,${column},${row}`;
    },
  },
};

/** The app numbers edges as it first meets them, going clockwise from the top round each cell in turn. */
function loopyEdges({ width, height }: GridSize): string[] {
  const edges = new Set<string>();
  for (let y = 1; y < 2 * height; y += 2) {
    for (let x = 1; x < 2 * width; x += 2) {
      for (const edge of [`${x},${y - 1}`, `${x + 1},${y}`, `${x},${y + 1}`, `${x - 1},${y}`]) edges.add(edge);
    }
  }
  return [...edges];
}

export interface Progress {
  /** Of the solution that has been entered. */
  share: number;
  /** Mistakes make the app draw its red warnings. */
  mistakeRate?: number;
  /** Of the empty places that a player notes as such. */
  noteRate?: number;
  isNight?: boolean;
}

/** The real app's picture of a game under way, loaded as a saved game, and the marks that it shows. */
export async function showPuzzle(
  { environment }: Desktop,
  game: PuzzleName,
  id: string,
  { share, mistakeRate = 0, noteRate = 0, isNight = false }: Progress,
  random: Random,
): Promise<{ canvas: Bitmap; marks?: string[] }> {
  const desktop = { environment: { ...environment, ...(isNight && nightTheme(game)) } };
  if (game === 'fifteen' || share === 0) return { canvas: await screenshot(desktop, game, id) };
  const [play, size] = [PLAYS[game], describeId(game, id)];
  const [isFree, letters] = [play.isFree(id, size), play.marks(size)];
  const moves: string[] = [];
  const marks = solve({ game, id }, 20_000).solution.map((row, y) =>
    row.replace(/./g, (answer, x: number) => {
      if (!isFree(x, y) || random.next() > share) return EMPTY;
      const note = answer === EMPTY && random.next() < noteRate ? letters.at(-1) : answer;
      const mark = (random.next() < mistakeRate ? letters[Math.floor(random.next() * letters.length)] : note) ?? answer;
      if (mark !== EMPTY) moves.push(play.move(mark, x, y, size));
      return mark;
    }),
  );

  const folder = await mkdtemp(join(tmpdir(), 'tablehand-'));
  try {
    await writeFile(join(folder, 'game'), savedGame(play.title, id, moves));
    return { canvas: await screenshot(desktop, game, join(folder, 'game')), marks };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function savedGame(title: string, id: string, moves: string[]): string {
  const [parameters, description] = id.split(':') as [string, string];
  const fields: [string, string][] = [
    ['SAVEFILE', "Simon Tatham's Portable Puzzle Collection"],
    ['VERSION', '1'],
    ['GAME', title],
    ['PARAMS', parameters],
    ['CPARAMS', parameters],
    ['DESC', description],
    ['NSTATES', String(moves.length + 1)],
    ['STATEPOS', String(moves.length + 1)],
    ...moves.map((move): [string, string] => ['MOVE', move]),
  ];
  return fields.map(([name, value]) => `${name.padEnd(8)}:${value.length}:${value}\n`).join('');
}
