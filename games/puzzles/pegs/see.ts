import { defineReader, drawSteps } from '../kit/see.ts';
import { afterJump, canJump, HOLE, jumpsOn, OFF_BOARD, parseId, PEG, printId } from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: { cell: (sight) => sight.classes('cell') },
  toId({ cell: values }, size) {
    const cells = values.map((value) => (value === PEG || value === HOLE ? value : OFF_BOARD));
    return cells.includes(PEG) && cells.includes(HOLE) ? printId({ ...size, cells }) : undefined;
  },
  after({ id }) {
    const puzzle = parseId(id);
    return jumpsOn(puzzle).flatMap((jump) => (canJump(puzzle, jump) ? [{ id: printId(afterJump(puzzle, jump)) }] : []));
  },
  drawAnswers: drawSteps,
});
