import { defineReader, disc, inCells, numbersFrom, only, toNumber } from '../kit/see.ts';
import { byTheirFills } from '../see/colours/fills.ts';
import { BULB, DOT, printId, WALL } from './rules.ts';
import signs from './signs.ts';

/** The floor may be lit or not. */
const fillOf = (value: string) => (value === WALL || /\d/.test(value) ? WALL : undefined);

export default defineReader(signs, {
  clues: { cell: (sight) => byTheirFills(sight.grid, sight.clues('cell', numbersFrom(0, 4), [WALL]), fillOf) },
  toId: ({ cell: values }, size) =>
    printId({ ...size, clues: values.map((value) => (value === WALL ? WALL : toNumber(value))) }),
  marks: { on: 'free cells', read: (sight) => only(sight.classes('cell'), BULB, DOT) },
  hasLookAlikes: true,
  drawAnswers: (solution) => inCells(solution, () => disc()),
});
