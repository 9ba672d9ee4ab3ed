import type { Job, Outcome } from '../../contracts/jobs/job.ts';
import type { Game } from '../../contracts/messages/names.ts';
import { playGomoku } from '../../games/gomoku/play/play-gomoku.ts';
import { playPuzzle } from '../../games/puzzles/play/play-puzzle.ts';
import { playSticks } from '../../games/sticks/play/play-sticks.ts';
import type { Robot } from '../../lib/table/robot.ts';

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
