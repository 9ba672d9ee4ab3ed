import type { Proof, Verdict } from '../schemas/coach.ts';

/** What is known of a position, for the side to move. */
export interface Standing {
  best: string;
  line: string[];
  chance: number;
  win?: Proof;
  lossIn?: number;
}

/** The winning chance that a move must throw away to earn each verdict. */
export const INACCURACY = 0.08;
const MISTAKE = 0.2;
/** With this chance the game may well be won still, though no proof was found. */
const AS_GOOD_AS_WON = 0.95;
/** In plies: a win that a club player is expected to see. */
const SHORT_WIN = 9;
/** In plies: an open four, and the five. */
const PLAIN_WIN = 3;

/** `after` is the opponent's standing, and absent if the move ends the game. */
export function verdictOn(move: string, before: Standing, after: Standing | undefined): Verdict {
  if (!after) return 'best';
  if (after.win && !before.lossIn) return 'losing';
  if (move === before.best) return 'best';
  const chance = 1 - after.chance;
  if (before.win) {
    const { winIn } = before.win;
    if (!after.lossIn) return chance < AS_GOOD_AS_WON || winIn <= SHORT_WIN ? 'missed-win' : 'inaccuracy';
    // One four on the way costs two plies, and does no harm.
    const isSlower = after.lossIn + 1 > winIn + 2;
    return winIn === 1 || (winIn <= PLAIN_WIN && isSlower) ? 'missed-win' : 'good';
  }
  if (before.lossIn) {
    const givesIn = after.win && after.win.winIn <= PLAIN_WIN && before.lossIn > after.win.winIn + 3;
    return givesIn ? 'inaccuracy' : 'good';
  }
  const loss = before.chance - chance;
  return loss >= MISTAKE ? 'mistake' : loss >= INACCURACY ? 'inaccuracy' : 'good';
}

export const isBlunder = (verdict: Verdict): boolean => ['mistake', 'missed-win', 'losing'].includes(verdict);

export const isFault = (verdict: Verdict): boolean => verdict !== 'best' && verdict !== 'good';

export const VERDICT_WORDS: Record<Verdict, { name: string; sign: string }> = {
  best: { name: 'Best', sign: '' },
  good: { name: 'Good', sign: '' },
  inaccuracy: { name: 'Inaccuracy', sign: '?!' },
  mistake: { name: 'Mistake', sign: '?' },
  'missed-win': { name: 'Missed win', sign: '×' },
  losing: { name: 'Losing', sign: '??' },
};
