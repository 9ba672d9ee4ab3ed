// Near misses: what looks like a game and is none that Tablehand plays, so that the gate learns to say so.
import type { Pictures } from '../specimen.ts';
import { chequered, holes, noughtsAndCrosses, othello, wordTiles, xiangqi } from './board-games.ts';
import { appIcons, calendar, keyboard, keypad, table } from './devices.ts';
import { clutter, fence, graph, plaid, prose, staggered, tiles } from './patterns.ts';
import { boxedVariant, crossword, pencilPuzzle } from './pencil-puzzles.ts';
import { plainPuzzle } from './plain-puzzles.ts';
import type { Stranger } from './sheet.ts';

const times = (count: number, ...strangers: Stranger[]) => Array.from({ length: count }, () => strangers).flat();

const STRANGERS = [
  ...times(70, plainPuzzle),
  ...times(36, pencilPuzzle),
  ...times(4, crossword, chequered, othello, keypad),
  ...times(2, boxedVariant, xiangqi, holes, keyboard, table, graph, clutter, noughtsAndCrosses, calendar),
  ...times(1, wordTiles, appIcons, tiles, plaid, fence, staggered, prose),
];

export default {
  weight: 4,
  layers: {},
  draw: (dice, styles) => dice.pick(STRANGERS)(dice, styles),
} satisfies Pictures;
