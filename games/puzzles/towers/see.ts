import { toNumber, toValue } from '../see/choices.ts';
import { inCells, text } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { LONGEST_SIDE, parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  allows: ({ width, height }) => width === height && width <= LONGEST_SIDE,
  clues: (sight) => ['cell', 'count'].flatMap((layer) => sight.clues(layer, numbersFrom(1, sight.width))),
  toId(values, { width, height }) {
    const numbers = values.map(toNumber);
    return printId({ width, height, clues: numbers.slice(0, width * height), counts: numbers.slice(width * height) });
  },
  fromId(id) {
    const { clues, counts } = parseId(id);
    return [...clues, ...counts].map(toValue);
  },
  marks: { on: 'free cells', read: (sight) => sight.entries('cell', numbersFrom(1, sight.width)) },
  hasKeypad: true,
  drawAnswers(solution, id) {
    const { clues } = parseId(id);
    return inCells(solution, (digit, at) => (clues[at] === null ? text(digit) : ''));
  },
} satisfies PuzzleReader;
