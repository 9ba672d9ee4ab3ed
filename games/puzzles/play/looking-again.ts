// Habits for puzzles with hidden information, in which each touch may show more.
import type { Habits } from './habits.ts';
import { isSameScene } from './probes.ts';

export const lookingAgain: Partial<Habits> = {
  // With no game ID among them, the rules check every reading.
  hints: ({ game, width, height, corners }) => ({ game, size: { width, height }, near: { width, height, corners } }),
  landed: (_probe, before, after) => !isSameScene(before, after),
  wasHeld: undefined,
};
