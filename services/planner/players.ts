import type { Job, Outcome } from '../../contracts/job.ts';
import type { Game } from '../../contracts/names.ts';
import { playGomoku } from './gomoku/play-gomoku.ts';
import type { Robot } from './robot.ts';
import { playPuzzle } from './puzzles/play-puzzle.ts';
import { playSticks } from './sticks/play-sticks.ts';

/** Plays a job to its end. It starts by looking, so a resumed job needs no other entry. */
export type Player = (robot: Robot, job: Job) => Promise<Outcome>;

export const PLAYERS: Record<Game, Player> = {
  unruly: playPuzzle,
  lightup: playPuzzle,
  fifteen: playPuzzle,
  galaxies: playPuzzle,
  keen: playPuzzle,
  loopy: playPuzzle,
  pearl: playPuzzle,
  range: playPuzzle,
  tents: playPuzzle,
  solo: playPuzzle,
  gomoku: playGomoku,
  sticks: playSticks,
};
