import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { drawSteps } from '../see/overlay/steps.ts';
import { afterJump, canJump, HOLE, jumpsOn, OFF_BOARD, parseId, PEG, printId } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) => sight.classes('cell'),
  toId(values, { width, height }) {
    const cells = values.map((value) => (value === PEG || value === HOLE ? value : OFF_BOARD));
    return cells.includes(PEG) && cells.includes(HOLE) ? printId({ width, height, cells }) : undefined;
  },
  fromId: (id) => signs.shown(id).cell as string[],
  after({ id }) {
    const puzzle = parseId(id);
    return jumpsOn(puzzle).flatMap((jump) => (canJump(puzzle, jump) ? [{ id: printId(afterJump(puzzle, jump)) }] : []));
  },
  drawAnswers: drawSteps,
} satisfies PuzzleReader;
