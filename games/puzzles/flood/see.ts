import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { drawSteps } from '../see/steps.ts';
import { parseId, printId } from './rules.ts';
import signs from './signs.ts';

export default {
  signs,
  clues: (sight) => sight.classes('cell'),
  toId: (values, { width, height }) =>
    values.every((value) => /^\d$/.test(value)) ? printId({ width, height, colours: values.map(Number) }) : undefined,
  fromId: (id) => parseId(id).colours.map(String),
  drawAnswers: drawSteps,
} satisfies PuzzleReader;
