import { cellsOf, innerEdgesOf } from '../kit/index.ts';
import { defineReader, inCells, numbersFrom, shape, toNumber } from '../kit/see.ts';
import { BLANK, MINUS, PLUS, printId } from './rules.ts';
import signs, { JOINED } from './signs.ts';

const SHAPES: Record<string, string> = {
  [PLUS]: 'M-.3 -.08h.22v-.22h.16v.22h.22v.16h-.22v.22h-.16v-.22h-.22z',
  [MINUS]: 'M-.3 -.08h.6v.16h-.6z',
  [BLANK]: 'M-.1 0l.1 -.1l.1 .1l-.1 .1z',
};

export default defineReader(signs, {
  clues: {
    edge: (sight) => sight.classes('edge'),
    count: (sight) => sight.clues('count', numbersFrom(0, Math.ceil(Math.max(sight.width, sight.height) / 2))),
  },
  toId({ edge, count }, size) {
    const halves = innerEdgesOf(size).flatMap(({ cells }, at) => (edge[at] === JOINED ? cells : []));
    // The dominoes do not overlap, and leave at most one cell over.
    if (new Set(halves).size < halves.length || halves.length < size.width * size.height - 1) return undefined;
    const partners = cellsOf(size).map((cell) => (halves.includes(cell) ? halves[halves.indexOf(cell) ^ 1]! : cell));
    return printId({ ...size, partners, counts: count.map(toNumber) });
  },
  marks: { on: 'cells', read: (sight) => sight.classes('cell') },
  drawAnswers: (solution) => inCells(solution, (mark) => shape(SHAPES[mark]!)),
});
