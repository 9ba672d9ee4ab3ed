import { only, renamed } from '../see/choices.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { drawSteps } from '../see/overlay/steps.ts';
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
  WAYS,
} from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) =>
    sight
      .classes('cell')
      .map((cell) => renamed(cell, (value) => (value === ON_FLOOR || value === ON_MINE ? BALL : value))),
  toId(values, { width, height }) {
    const ball = values.indexOf(BALL);
    const cells = values.map((value) => ([GEM, MINE, STOP, WALL].includes(value) ? value : BLANK));
    return ball !== -1 && ball === values.lastIndexOf(BALL) ? printId({ width, height, cells, ball }) : undefined;
  },
  fromId: (id) => signs.shown(id).cell as string[],
  marks: { on: 'cells', areForeseen: true, read: (sight) => only(sight.classes('cell'), ON_FLOOR, ON_MINE) },
  after({ id, marks }) {
    const puzzle = parseId(id, marks);
    const rolls = WAYS.map((way) => rollFrom(puzzle, puzzle.ball, way)).filter((roll) => roll.length > 0);
    return rolls.map((roll) => afterRoll(puzzle, roll)).map((next) => ({ id: printId(next), marks: printMarks(next) }));
  },
  drawAnswers: drawSteps,
} satisfies PuzzleReader;
