// Where the desktop app draws its pegs, in pixels, when each is `tile` wide.
import type { Point } from '../kit/index.ts';
import type { Guess } from './rules.ts';

export const pitchOf = (tile: number): number => tile + Math.floor(tile / 10);

export function originOf({ height, colours }: Guess, tile: number): Point {
  const canvas = Math.ceil(tile * (1 + Math.max(colours + 0.1 * (colours - 1), height + 1 + 0.1 * (height + 1))));
  const halfGap = (pitchOf(tile) - tile) / 2;
  return [Math.floor(2.5 * tile) - halfGap, Math.floor((canvas - pitchOf(tile) * (height + 1)) / 2) - halfGap];
}
