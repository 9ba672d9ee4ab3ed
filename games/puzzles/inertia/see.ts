import { COMPASS } from '../kit/index.ts';
import { defineReader, drawSteps, only, renamed } from '../kit/see.ts';
import {
  afterRoll,
  BALL,
  BLANK,
  GEM,
  MINE,
  ON_FLOOR,
  ON_MINE,
  parseId,
  printId,
  printMarks,
  rollFrom,
  STOP,
  WALL,
} from './rules.ts';
import signs from './signs.ts';

export default defineReader(signs, {
  clues: {
    cell: (sight) =>
      sight
        .classes('cell')
        .map((cell) => renamed(cell, (value) => (value === ON_FLOOR || value === ON_MINE ? BALL : value))),
  },
  toId({ cell: values }, size) {
    const ball = values.indexOf(BALL);
    const cells = values.map((value) => ([GEM, MINE, STOP, WALL].includes(value) ? value : BLANK));
    return ball !== -1 && ball === values.lastIndexOf(BALL) ? printId({ ...size, cells, ball }) : undefined;
  },
  marks: { on: 'cells', areForeseen: true, read: (sight) => only(sight.classes('cell'), ON_FLOOR, ON_MINE) },
  after({ id, marks }) {
    const puzzle = parseId(id, marks);
    const rolls = COMPASS.map((way) => rollFrom(puzzle, puzzle.ball, way)).filter((roll) => roll.length > 0);
    return rolls.map((roll) => afterRoll(puzzle, roll)).map((next) => ({ id: printId(next), marks: printMarks(next) }));
  },
  drawAnswers: drawSteps,
});
