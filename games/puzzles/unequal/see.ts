import { EMPTY } from '../kit/index.ts';
import { defineReader, drawEntries, findKeys, renamed, type Sight } from '../kit/see.ts';
import { BAR, parseId, printId, symbolsOf } from './rules.ts';
import signs from './signs.ts';

/** Larger grids show capital letters, which the networks do not read. */
const LONGEST_SIDE = 10;

const isSymbolOf = (sight: Sight) => (written: string) => symbolsOf(sight).includes(written);

/** An arrowhead points across its edge, never along it. */
const linksOf = (sight: Sight) =>
  sight.classes('link').map((link) => {
    const along = Number.isInteger(link.place[0]) ? '^v' : '<>';
    return renamed(link, (value) => (along.includes(value) ? undefined : value));
  });

export default defineReader(signs, {
  allows: ({ width, height }) => width === height && width <= LONGEST_SIDE,
  clues: { cell: (sight) => sight.clues('cell', isSymbolOf(sight)), link: linksOf },
  toId({ cell, link: links }, size) {
    const clues = cell.map((value) => symbolsOf(size).indexOf(value) + 1 || null);
    const isAdjacent = links.includes(BAR);
    if (isAdjacent && links.some((link) => link !== BAR && link !== EMPTY)) return undefined;
    return printId({ ...size, isAdjacent, clues, links });
  },
  marks: { on: 'free cells', read: (sight) => sight.entries('cell', isSymbolOf(sight)) },
  hasKeypad: true,
  findKeys: (grid) => findKeys(grid, symbolsOf(grid)),
  drawAnswers: drawEntries(parseId, 0.5),
});
