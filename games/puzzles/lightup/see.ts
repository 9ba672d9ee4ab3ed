import { only, toNumber, toValue } from '../see/choices.ts';
import { disc, inCells } from '../see/overlay/drawings.ts';
import { byTheirFills } from '../see/colours/fills.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { BULB, DOT, parseId, printId, WALL } from './rules.ts';
import signs from './signs.ts';

/** The floor may be lit or not. */
const fillOf = (value: string) => (value === WALL || /\d/.test(value) ? WALL : undefined);

export default {
  signs,
  clues: (sight) => byTheirFills(sight.grid, sight.clues('cell', numbersFrom(0, 4), [WALL]), fillOf),
  toId: (values, { width, height }) =>
    printId({ width, height, clues: values.map((value) => (value === WALL ? WALL : toNumber(value))) }),
  fromId: (id) => parseId(id).clues.map(toValue),
  marks: { on: 'free cells', read: (sight) => only(sight.classes('cell'), BULB, DOT) },
  hasLookAlikes: true,
  drawAnswers: (solution) => inCells(solution, () => disc()),
} satisfies PuzzleReader;
