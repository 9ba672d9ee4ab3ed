import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { median, range } from '../../../lib/geometry/statistics.ts';
import { innerEdgesOf } from '../rules/edges.ts';
import { cellsOf, EMPTY } from '../rules/grid.ts';
import { regionsBetween } from '../rules/regions.ts';
import { findInk } from '../see/digits/ink.ts';
import { readText, type Vocabulary } from '../see/digits/text.ts';
import { boxAround, type Cells, perGrid } from '../see/grid/cells.ts';
import { certain, choice, type Choice, firstOf, likeliest } from '../see/parts/choice.ts';
import { inCells, text } from '../see/parts/drawings.ts';
import { playerInk, symbolsOf } from '../see/parts/entries.ts';
import { darkShare } from '../see/parts/fills.ts';
import { borderRatio, innerLinesOf, type Line, thicknessOf, weightAt } from '../see/parts/lines.ts';
import { readSpot, spotsIn } from '../see/parts/numbers.ts';
import { readerOfParts } from '../see/reader-of-parts.ts';
import { type Cage, type Operator, parseId, printId } from './rules.ts';

const WALL = '#';
const SIGNS: Record<Operator, string> = { '+': '+', '-': '-', '*': '×', '/': '÷' };

/** A long clue hangs close under its wall, so the ground there is taken from the cell's sides, beside any digit. */
function clearOfClues(cells: Cells, line: Line): Line {
  const [x, y] = line.middle;
  if (!Number.isInteger(y)) return line;
  const paper = Math.min(...[-0.32, 0.32].map((dx) => median(cells.brightness(boxAround([x + dx, y + 0.5], 0.06)))));
  return { ...line, weight: weightAt(cells, line.middle, undefined, paper) };
}

const wallsOf = perGrid((cells) => {
  const lines = innerLinesOf(cells).map((line) => clearOfClues(cells, line));
  return thicknessOf(lines).map((evidence, at) => firstOf(lines[at]!.middle, [[WALL, evidence]]));
});

function cagesOf(walls: string[], size: GridSize): number[][] {
  const walled = new Set(innerEdgesOf(size).flatMap(({ cells }, at) => (walls[at] === WALL ? cells.join() : [])));
  return regionsBetween(size, (cell, next) => walled.has(`${cell},${next}`));
}

/** Whether so many digits up to `most` can multiply to a product. */
const isProduct = (product: number, digits: number, most: number): boolean =>
  product === 1 ||
  (digits > 0 &&
    range(most - 1, 2).some((digit) => product % digit === 0 && isProduct(product / digit, digits - 1, digit)));

/** The clues that a cage of so many cells can have. */
const cluesFor = (cells: number, side: number): Vocabulary => ({
  characters: '0123456789+-×÷',
  longest: 7,
  allows(clue) {
    const [, digits, sign] = /^([1-9]\d*)(\D?)$/.exec(clue) ?? [];
    const target = Number(digits);
    if (cells === 1) return sign === '' && target <= side;
    if (sign === '+') return target > cells && target < cells * side;
    if (sign === '×') return target > 1 && isProduct(target, cells, side);
    return cells === 2 && (sign === '-' ? target < side : sign === '÷' && target > 1 && target <= side);
  },
});

/** The clue in the top left corner of each cage's first cell. All stand on the same line, which steadies faint ones. */
function cornerClues(cells: Cells, cages: number[][]): Choice[] {
  const inks = cages.map(([first]) =>
    findInk(cells, cells.boxIn(first!, 0.05, 0.045, 0.94, 0.35), { samplesPerCell: 72, reach: 0.49 }),
  );
  const usual = (side: 'top' | 'bottom') => median(inks.flatMap((ink) => (ink ? ink.box[side] % 1 : [])));
  const [top, bottom] = [usual('top'), usual('bottom')];
  return cells.map((centre, cell) => {
    const cage = cages.findIndex(([first]) => first === cell);
    if (cage < 0) return certain(centre);
    const [ink, row] = [inks[cage], Math.floor(centre[1])];
    const line = ink && bottom - top > 0.1 && { ...ink, box: { ...ink.box, top: row + top, bottom: row + bottom } };
    return choice(centre, [
      ...(line ? readText(cells, line, cluesFor(cages[cage]!.length, cells.width)) : []),
      [EMPTY, 12],
    ]);
  });
}

export default readerOfParts({
  rank: 70,

  resembles(cells) {
    if (cells.width !== cells.height || cells.width > 9 || darkShare(cells) > 0.02 || borderRatio(cells) < 1.4)
      return false;
    return cagesOf(wallsOf(cells).map(likeliest), cells).length >= cells.count / 5;
  },

  clues: (cells) => [...cornerClues(cells, cagesOf(wallsOf(cells).map(likeliest), cells)), ...wallsOf(cells)],
  toId(values, { width, height }) {
    const regions = cagesOf(values.slice(width * height), { width, height });
    const clued = cellsOf({ width, height }).filter((cell) => values[cell] !== EMPTY);
    if (clued.join() !== regions.map(([first]) => first).join()) return undefined;
    const cages = regions.map((cells): Cage => {
      const clue = values[cells[0]!]!;
      const operator = (Object.keys(SIGNS) as Operator[]).find((key) => clue.endsWith(SIGNS[key])) ?? '+';
      return { cells, operator, target: parseInt(clue) };
    });
    return printId({ width, height, cages });
  },
  fromId(id) {
    const { cages, ...size } = parseId(id);
    const cageOf = (cell: number) => cages.find(({ cells }) => cells.includes(cell))!;
    const clueOf = ({ cells, operator, target }: Cage) => target + (cells.length > 1 ? SIGNS[operator] : '');
    return [
      ...cellsOf(size).map((cell) => (cageOf(cell).cells[0] === cell ? clueOf(cageOf(cell)) : EMPTY)),
      ...innerEdgesOf(size).map(({ cells }) => (cageOf(cells[0]!) === cageOf(cells[1]!) ? EMPTY : WALL)),
    ];
  },

  marks: {
    on: 'cells',
    read(cells) {
      const inks = cells.map((_, at) => {
        const ink = findInk(cells, cells.boxIn(at, 0.2, 0.31, 0.8, 0.88));
        const colour = ink && playerInk(cells, ink);
        return colour && Math.max(colour.green, colour.red) > -3 && ink.strength > 0.12 ? ink : undefined;
      });
      return spotsIn(cells, inks).map((spot) => readSpot(cells, spot, symbolsOf(cells)));
    },
  },
  hasKeypad: true,
  drawAnswers: (solution) => inCells(solution, (digit) => text(digit, 0.55, [0, 0.08])),
});
