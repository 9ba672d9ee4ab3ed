import { printSgf } from '../../../rules/formats/sgf.ts';
import type { GameRecord } from '../../../rules/game.ts';

export const reviewAddress = (job: string): string => `#gomoku/review/${encodeURIComponent(job)}`;

/** The address holds the whole position, so that it can be kept or sent. */
export const analysisAddress = ({ game, played }: GameRecord): string =>
  `#gomoku/analysis/${encodeURIComponent(printSgf(game, { played }).trim())}`;
