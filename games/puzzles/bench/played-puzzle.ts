import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Random } from '../../../lib/geometry/random.ts';
import { gameOf } from '../../../lib/imaging/grid/grid.ts';
import { EMPTY } from '../rules/grid.ts';
import { describeId } from '../rules/notations.ts';
import { NOTES } from '../rules/signs.ts';
import { type PuzzleName, puzzleOf } from '../schemas/names.ts';
import type { Bitmap, Desktop } from '../simulate/desktop.ts';
import { screenshot } from '../simulate/puzzle-app.ts';
import { solve } from '../think/solve.ts';
import type { Played } from './sample-parts.ts';
import { SAMPLES, SAMPLES_BY_KIND } from './samples.ts';

/** Android's night theme, for the desktop app, which takes the colour of each number from the environment. */
const nightTheme = (game: PuzzleName): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries({ 0: '000000', ...SAMPLES.get(game)?.night }).map(([number, colour]) => [
      `${puzzleOf(game).title.toUpperCase().replaceAll(' ', '')}_COLOUR_${number}`,
      colour,
    ]),
  );

export interface Progress {
  /** Of the solution that has been entered. */
  share: number;
  /** Mistakes make the app draw its red warnings. */
  mistakeRate?: number;
  /** Each mistake is the first of the marks. */
  isOneTap?: boolean;
  /** Of the empty places that a player notes as such. */
  noteRate?: number;
  /** Of the other places, those that have pencil marks, which are given as `NOTES`. */
  pencilRate?: number;
  isNight?: boolean;
}

/** The real app's picture of a game under way, loaded as a saved game, and the game ID and marks that it shows. */
export async function showPuzzle(
  { environment }: Pick<Desktop, 'environment'>,
  kind: string,
  id: string,
  progress: Progress,
  random: Random,
): Promise<{ canvas: Bitmap; id: string; marks?: string[] }> {
  const game = gameOf(kind);
  const desktop = { environment: { ...environment, ...(progress.isNight && nightTheme(game)) } };
  const { moves, start = id, ui, ...shown } = playedOf(kind, id, progress, random);
  if (moves.length === 0 && start === id && !ui) return { canvas: await screenshot(desktop, game, id), id, ...shown };
  const folder = await mkdtemp(join(tmpdir(), 'tablehand-'));
  try {
    await writeFile(join(folder, 'game'), savedGame(puzzleOf(game).title, start, moves, ui));
    return { canvas: await screenshot(desktop, game, join(folder, 'game')), id, ...shown };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export function playedOf(kind: string, id: string, progress: Progress, random: Random): Played {
  const [game, samples] = [gameOf(kind), SAMPLES_BY_KIND.get(kind)];
  if (samples?.played) return samples.played(id, progress, random);
  const { share, mistakeRate = 0, noteRate = 0, pencilRate = 0 } = progress;
  const play = samples?.play;
  if (!play || share === 0) return { moves: [] };
  const size = describeId(game, id);
  const [isFree, letters] = [play.isFree(id, size), play.marks(size)];
  const moves: string[] = [];
  const anyLetter = () => letters[Math.floor(random.next() * letters.length)];
  const mistake = () => (progress.isOneTap ? letters[0] : anyLetter());
  const pencilled = (x: number, y: number) => {
    if (!play.pencil || pencilRate === 0 || random.next() > pencilRate) return EMPTY;
    const notes = new Set(Array.from({ length: 1 + random.next() ** 2 * 1.5 * letters.length }, anyLetter));
    moves.push(...[...notes].map((note) => play.pencil!(note!, x, y, id)));
    return NOTES;
  };
  const marks = solve({ game, id }, 20_000).solution.map((row, y) =>
    row.replace(/./g, (answer, x: number) => {
      if (!isFree(x, y)) return EMPTY;
      if (random.next() > share) return pencilled(x, y);
      const note = answer === EMPTY && random.next() < noteRate ? letters.at(-1) : answer;
      const mark = (random.next() < mistakeRate ? mistake() : note) ?? answer;
      if (mark !== EMPTY) moves.push(play.move(mark, x, y, size, id));
      return mark;
    }),
  );
  moves.push(...(play.dimming?.(id) ?? []).filter(() => random.next() < share * noteRate));
  return { moves, marks };
}

function savedGame(title: string, id: string, moves: string[], ui?: string): string {
  const [parameters, description] = id.split(':') as [string, string];
  const fields: [string, string][] = [
    ['SAVEFILE', "Simon Tatham's Portable Puzzle Collection"],
    ['VERSION', '1'],
    ['GAME', title],
    ['PARAMS', parameters],
    ['CPARAMS', parameters],
    ['DESC', description],
    ...(ui ? [['UI', ui] as [string, string]] : []),
    ['NSTATES', String(moves.length + 1)],
    ['STATEPOS', String(moves.length + 1)],
    ...moves.map((move): [string, string] => ['MOVE', move]),
  ];
  return fields.map(([name, value]) => `${name.padEnd(8)}:${value.length}:${value}\n`).join('');
}
