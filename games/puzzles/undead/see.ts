import { sumOf } from '../kit/index.ts';
import { defineReader, inCells, numbersFrom, only, text } from '../kit/see.ts';
import { keysAbove, MIRRORS, MONSTERS, printId } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: {
    cell: (sight) => only(sight.classes('cell'), ...MIRRORS),
    total: (sight) => sight.clues('total', numbersFrom(0, sight.width * sight.height)),
    count: (sight) => sight.clues('count', numbersFrom(0, sight.width * sight.height)),
  },
  toId({ cell, total, count }, size) {
    const clues = cell.map((value) => (MIRRORS.includes(value) ? value : null));
    const [totals, counts] = [total.map(Number), count.map(Number)];
    const isWhole = sumOf(totals) === clues.filter((clue) => !clue).length;
    return isWhole && !counts.some(Number.isNaN) ? printId({ ...size, clues, totals, counts }) : undefined;
  },
  marks: { on: 'free cells', read: (sight) => only(sight.classes('cell'), ...MONSTERS) },
  hasKeypad: true,
  findKeys: keysAbove,
  drawAnswers: (solution) => inCells(solution, (monster) => text(monster.toUpperCase())),
});
