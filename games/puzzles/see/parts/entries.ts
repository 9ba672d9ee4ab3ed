// The digits that the apps show in the middle of a cell.
import { digitMarks } from '../../rules/digits.ts';
import { hueOf, type Ink } from '../digits/ink.ts';
import { type Vocabulary, wordsOf } from '../digits/text.ts';
import type { Cells } from '../grid/cells.ts';

export const symbolsOf = ({ width }: Cells): Vocabulary => wordsOf(digitMarks(width).slice(1));

/** The evidence for each of a player's inks: green for an entry, red for one that breaks a rule, blue for pencil. */
export function playerInk(cells: Cells, ink: Ink): { green: number; red: number; blue: number } {
  const [red, green, blue] = hueOf(cells, ink);
  return {
    green: 45 * (green - Math.max(red, blue) - 0.24),
    red: 30 * (red - Math.max(green, blue) - 0.45),
    blue: 45 * (blue - Math.max(red, green) - 0.28),
  };
}
