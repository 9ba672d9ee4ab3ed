import { only, toValue } from '../see/choices.ts';
import { inCells, text } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { keysAbove, MIRRORS, MONSTERS, parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) => [
    ...only(sight.classes('cell'), ...MIRRORS),
    ...['total', 'count'].flatMap((layer) => sight.clues(layer, numbersFrom(0, sight.width * sight.height))),
  ],
  toId(values, { width, height }) {
    const clues = values.slice(0, width * height).map((value) => (MIRRORS.includes(value) ? value : null));
    const counts = values.slice(width * height).map(Number);
    const totals = counts.splice(0, MONSTERS.length);
    const isWhole = totals.reduce((a, b) => a + b) === clues.filter((clue) => !clue).length;
    return isWhole && !counts.some(Number.isNaN) ? printId({ width, height, clues, totals, counts }) : undefined;
  },
  fromId(id) {
    const { clues, totals, counts } = parseId(id);
    return [...clues, ...totals, ...counts].map(toValue);
  },
  marks: { on: 'free cells', read: (sight) => only(sight.classes('cell'), ...MONSTERS) },
  hasKeypad: true,
  findKeys: keysAbove,
  drawAnswers: (solution) => inCells(solution, (monster) => text(monster.toUpperCase())),
} satisfies PuzzleReader;
