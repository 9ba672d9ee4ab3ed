// Habits for puzzles that are a sequence of moves.
import type { Habits } from './habits.ts';
import { isSameScene } from './probes.ts';
import { isLastTouch } from './tap-plan.ts';

/** For taps that do no harm when they are repeated. After the last comes a dialog. */
export const twice: Habits['adapt'] = (spots, { left }) =>
  spots.map((spot) => ({ ...spot, taps: isLastTouch(left) ? 1 : 2 }));

/**
 * For moves that can lose the game. The rules cannot check such a reading, so it is acted on only if the last plan
 * foresaw it, or if two looks agree.
 */
export const warily: Habits['confirm'] = (stage, before) => {
  if (!before) return false;
  const [rest, plan] = [stage, before].map(({ left }) => left.map(({ inGrid, to }) => [inGrid, to].join()));
  return (
    isSameScene(before, stage) || (rest!.length < plan!.length && String(plan!.slice(-rest!.length)) === String(rest))
  );
};
