// What a duel's journal adds up to. Free of zod, for the console.
import type { z } from 'zod';
import { afterTurn } from './clock.ts';
import type { Duel, DuelMove, DuelSettings, Seat } from './duel.ts';

/** Games on a virtual board are journalled under this in place of a rig's name. Several run at once. */
export const VIRTUAL_BOARD = 'virtual-board';

export const beginDuel = (settings: DuelSettings): Duel => ({
  ...settings,
  leftMs: [settings.clock.totalMs, settings.clock.totalMs],
  awayMs: [0, 0],
});

export function afterMove(duel: Duel, { seat, ms, awayMs = 0 }: z.infer<typeof DuelMove>): Duel {
  const next: Duel = { ...duel, leftMs: [...duel.leftMs], awayMs: [...duel.awayMs] };
  next.leftMs[seat] = Math.ceil(afterTurn(duel.clock, duel.leftMs[seat], ms));
  next.awayMs[seat] += awayMs;
  return next;
}

/** A duel's outcome is that of the player who began. */
export const outcomeFor = (winner: Seat): 'won' | 'lost' => (winner === 0 ? 'won' : 'lost');

export const winnerOf = (outcome: string | undefined): Seat | undefined =>
  outcome === 'won' ? 0 : outcome === 'lost' ? 1 : undefined;

export const rivalOf = (seat: Seat): Seat => (seat === 0 ? 1 : 0);
