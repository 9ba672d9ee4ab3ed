import { innerEdgesOf } from '../rules/edges.ts';
import { cellsOf } from '../rules/grid.ts';
import { valueOf } from '../rules/signs.ts';
import { toNumber } from '../see/choices.ts';
import { inCells, shape } from '../see/overlay/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom } from '../see/sight.ts';
import { BLANK, MINUS, PLUS, printId } from './rules.ts';
import signs, { JOINED } from './signs.ts';

const SHAPES: Record<string, string> = {
  [PLUS]: 'M-.3 -.08h.22v-.22h.16v.22h.22v.16h-.22v.22h-.16v-.22h-.22z',
  [MINUS]: 'M-.3 -.08h.6v.16h-.6z',
  [BLANK]: 'M-.1 0l.1 -.1l.1 .1l-.1 .1z',
};

export default {
  signs,
  clues: (sight) => [
    ...sight.classes('edge'),
    ...sight.clues('count', numbersFrom(0, Math.ceil(Math.max(sight.width, sight.height) / 2))),
  ],
  toId(values, { width, height }) {
    const edges = innerEdgesOf({ width, height });
    const halves = edges.flatMap(({ cells }, at) => (values[at] === JOINED ? cells : []));
    // The dominoes do not overlap, and leave at most one cell over.
    if (new Set(halves).size < halves.length || halves.length < width * height - 1) return undefined;
    const partners = cellsOf({ width, height }).map((cell) =>
      halves.includes(cell) ? halves[halves.indexOf(cell) ^ 1]! : cell,
    );
    return printId({ width, height, partners, counts: values.slice(edges.length).map(toNumber) });
  },
  fromId(id) {
    const { edge, count } = signs.shown(id);
    return [...edge, ...count].map(valueOf);
  },
  marks: { on: 'cells', read: (sight) => sight.classes('cell') },
  drawAnswers: (solution) => inCells(solution, (mark) => shape(SHAPES[mark]!)),
} satisfies PuzzleReader;
