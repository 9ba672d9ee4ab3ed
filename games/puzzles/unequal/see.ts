import { EMPTY } from '../rules/grid.ts';
import { renamed, toValue } from '../see/choices.ts';
import { inCells, text } from '../see/overlay/drawings.ts';
import { findKeys } from '../see/keypad.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import type { Sight } from '../see/sight.ts';
import { BAR, parseId, printId, shownClues, symbolsOf } from './rules.ts';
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

export default {
  signs,
  allows: ({ width, height }) => width === height && width <= LONGEST_SIDE,
  clues: (sight) => [...sight.clues('cell', isSymbolOf(sight)), ...linksOf(sight)],
  toId(values, { width, height }) {
    const symbols = symbolsOf({ width, height });
    const clues = values.slice(0, width * height).map((value) => symbols.indexOf(value) + 1 || null);
    const links = values.slice(width * height);
    const isAdjacent = links.includes(BAR);
    if (isAdjacent && links.some((link) => link !== BAR && link !== EMPTY)) return undefined;
    return printId({ width, height, isAdjacent, clues, links });
  },
  fromId(id) {
    const puzzle = parseId(id);
    return [...shownClues(puzzle).map(toValue), ...puzzle.links];
  },
  marks: { on: 'free cells', read: (sight) => sight.entries('cell', isSymbolOf(sight)) },
  hasKeypad: true,
  findKeys: (grid) => findKeys(grid, symbolsOf(grid)),
  drawAnswers(solution, id) {
    const { clues } = parseId(id);
    return inCells(solution, (digit, at) => (clues[at] === null ? text(digit, 0.5) : ''));
  },
} satisfies PuzzleReader;
