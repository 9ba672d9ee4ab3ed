// The clocks of a game for two. They hold no timer: whoever keeps one says how long each turn took.
// The console loads this file, so its schemas are marked as pure.
import { z } from 'zod';

export const TimeControl = /* @__PURE__ */ (() =>
  z.object({
    totalMs: z.int().min(100).max(3_600_000).default(60_000).describe('What each side has for the whole game.'),
    incrementMs: z.int().min(0).max(60_000).default(1000).describe('Added after each move that came in time.'),
  }))();
export type TimeControl = z.infer<typeof TimeControl>;

/** How many more moves a player had better keep time for. */
const MOVES_TO_GO = 25;

/** What is left after a turn. At 0 the side has lost on time, and gets no increment. */
export const afterTurn = ({ incrementMs }: TimeControl, leftMs: number, tookMs: number): number =>
  tookMs >= leftMs ? 0 : leftMs - tookMs + incrementMs;

/** A share of the clock that can be spent on every move without ever running out. */
export const shareOf = ({ incrementMs }: TimeControl, leftMs: number): number =>
  Math.max(1, Math.floor(Math.min(leftMs / MOVES_TO_GO + incrementMs * 0.8, leftMs / 2)));

export const narrateTimeControl = ({ totalMs, incrementMs }: TimeControl): string =>
  `${totalMs / 1000} s each${incrementMs > 0 ? `, and ${incrementMs / 1000} s more a move` : ''}`;
