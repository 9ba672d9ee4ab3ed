import { cellsOf, EMPTY, range, regionsWithin, WALL } from '../kit/index.ts';
import { type Choice, defineReader, inCells, likeliest, numbersFrom, renamed, type Sight, text } from '../kit/see.ts';
import { type Cage, LONGEST_SIDE, type Operator, printId } from './rules.ts';
import signs, { SIGNS } from './signs.ts';

/** Whether so many digits up to `most` can multiply to a product. */
const isProduct = (product: number, digits: number, most: number): boolean =>
  product === 1 ||
  (digits > 0 &&
    range(most - 1, 2).some((digit) => product % digit === 0 && isProduct(product / digit, digits - 1, digit)));

/** Whether a cage of so many cells can have this clue. In the variant that only multiplies, it has no sign. */
function canHave(cells: number, side: number, clue: string): boolean {
  const [, digits, sign] = /^([1-9]\d*)([-+×÷]?)$/.exec(clue) ?? [];
  const target = Number(digits);
  if (cells === 1) return sign === '' && target <= side;
  if (sign === '+') return target > cells && target < cells * side;
  if (sign === '×' || sign === '') return target > 1 && isProduct(target, cells, side);
  return cells === 2 && (sign === '-' ? target < side : sign === '÷' && target > 1 && target <= side);
}

function cornerClues(sight: Sight): Choice[] {
  const cages = regionsWithin(sight, (edge) => likeliest(sight.classes('edge')[edge]!) === WALL);
  const sizes = new Map(cages.map((cells) => [cells[0]!, cells.length]));
  // A clue that is not first in its cage means that a wall was missed.
  const sizesAt = (cell: number) => (sizes.has(cell) ? [sizes.get(cell)!] : [2, 3, 4]);
  const clues = sight.clues('corner', (clue, cell) => sizesAt(cell).some((cells) => canHave(cells, sight.width, clue)));
  const isBare = (clue: string) => /^\d+$/.test(clue);
  const onlyMultiplies =
    clues.filter((clue, cell) => sizes.get(cell)! > 1 && isBare(likeliest(clue))).length > 0.75 * cages.length;
  return clues.map((clue, cell) =>
    renamed(clue, (value) => {
      if (sizes.get(cell) === 1 || value === EMPTY) return value;
      if (onlyMultiplies) return isBare(value) ? value + SIGNS['*'] : undefined;
      return isBare(value) ? undefined : value;
    }),
  );
}

export default defineReader(signs, {
  allows: ({ width, height }) => width === height && width <= LONGEST_SIDE,
  clues: { corner: cornerClues, edge: (sight) => sight.classes('edge') },
  toId({ corner, edge }, size) {
    const regions = regionsWithin(size, (at) => edge[at] === WALL);
    const clued = cellsOf(size).filter((cell) => corner[cell] !== EMPTY);
    if (clued.join() !== regions.map(([first]) => first).join()) return undefined;
    const cages = regions.map((cells): Cage => {
      const clue = corner[cells[0]!]!;
      const operator = (Object.keys(SIGNS) as Operator[]).find((key) => clue.endsWith(SIGNS[key])) ?? '+';
      return { cells, operator, target: parseInt(clue) };
    });
    return printId({ ...size, cages });
  },
  marks: { on: 'cells', read: (sight) => sight.entries('cell', numbersFrom(1, sight.width)) },
  hasKeypad: true,
  drawAnswers: (solution) => inCells(solution, (digit) => text(digit, 0.55, [0, 0.08])),
});
