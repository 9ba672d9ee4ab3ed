import { renamed } from '../see/choices.ts';
import { disc, inCells } from '../see/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { BALL, BUTTON, HIT, LONGEST_SIDE, PAIRS, printId, printScreen, REFLECTED } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  allows: ({ width, height }) => Math.max(width, height) <= LONGEST_SIDE,
  hasNoClues: true,
  clues: () => [],
  toId: (_, { width, height }) => printId({ width, height }),
  fromId: () => [],
  marks: {
    on: 'cells',
    read: (sight) => [
      ...sight.classes('button'),
      ...sight
        .clues('laser', numbersFrom(1, sight.width + sight.height), [HIT, REFLECTED])
        .map((laser) => renamed(laser, (value) => PAIRS[Number(value) - 1] ?? value)),
      ...sight.classes('cell'),
    ],
    print([button, ...lasers], size) {
      const cells = lasers.splice(2 * (size.width + size.height));
      return printScreen(size, { cells, lasers, hasButton: button === BUTTON });
    },
  },
  drawAnswers: (solution) =>
    inCells(
      solution.slice(1, -1).map((row) => row.slice(1, -1)),
      (sign) => (sign === BALL ? disc() : ''),
    ),
} satisfies PuzzleReader;
