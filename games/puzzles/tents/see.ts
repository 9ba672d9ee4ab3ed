import { EMPTY } from '../rules/grid.ts';
import { only } from '../see/choices.ts';
import { inCells, shape } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { GRASS, parseId, printId, TENT } from './rules.ts';
import signs, { TREE } from './signs.ts';

export default {
  signs,
  clues: (sight) => [
    ...only(sight.classes('cell'), TREE),
    ...sight.clues('count', numbersFrom(0, Math.ceil(Math.max(sight.width, sight.height) / 2))),
  ],
  toId(values, { width, height }) {
    const counts = values.slice(width * height).map(Number);
    const trees = values.slice(0, width * height).map((value) => value === TREE);
    if (counts.some(Number.isNaN)) return undefined;
    return printId({ width, height, trees, columnCounts: counts.slice(0, width), rowCounts: counts.slice(width) });
  },
  fromId(id) {
    const { trees, columnCounts, rowCounts } = parseId(id);
    return [...trees.map((isTree) => (isTree ? TREE : EMPTY)), ...[...columnCounts, ...rowCounts].map(String)];
  },
  marks: { on: 'free cells', read: (sight) => only(sight.classes('cell'), TENT, GRASS) },
  drawAnswers: (solution) => inCells(solution, () => shape('M0 -0.34l0.34 0.68h-0.68z')),
} satisfies PuzzleReader;
