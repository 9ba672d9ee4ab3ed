import { cellsOf, EMPTY, Failure, innerEdgesOf, mean, range, symbolOf, valueOf, WALL } from '../kit/index.ts';
import type { Point } from '../kit/index.ts';
import { drawEntries, likeliest, numbersFrom, oddsOf, renamed, weighed } from '../kit/see.ts';
import type { Choice, PuzzleReader, Sight } from '../kit/see.ts';
import { regionsWithin } from '../rules/regions.ts';
import { blocksOf as regionsOf, parseId, printId, type Solo } from './rules.ts';
import signs, { DIAGONAL, odd as oddSigns } from './signs.ts';

const LONGEST_SIDE = 16;
/** The place of what is chosen for the grid as a whole. */
const WHOLE_GRID: Point = [0, 0];
/** The places of a pattern are seen alike, so all of them together count as so many separate votes. */
const VOTES = 12;
/** Of the edges inside its blocks. Jigsaw has walls on about twice as many. */
const MOST_STRAY_WALLS = 0.2;
const UNREAD = 'Jigsaw and Killer are read only as the app draws them, and other variants not at all.';

const blockWidthsFor = (side: number) => range(side - 2, 2).filter((width) => side % width === 0);

/** The app writes 10 as a, and papers as it is. */
const numberOf = (written: string) => (/^1\d$/.test(written) ? Number(written) : parseInt(written, 36));

function digitsOf(sight: Sight, whose: 'clues' | 'entries'): Choice[] {
  const digits = sight[whose](
    'cell',
    (written) => numberOf(written) >= 1 && numberOf(written) <= sight.width && !/^0/.test(written),
  );
  return digits.map((digit) => renamed(digit, (value) => (value === EMPTY ? value : symbolOf(numberOf(value)))));
}

const toClue = (value: string) => (value === EMPTY ? null : parseInt(value, 36));

const shareOf = (places: Choice[], value: string) => mean(places.map((place) => oddsOf(place, value)));

function diagonalsOf(sight: Sight): Choice {
  const diagonals = sight.classes('shade').filter(({ place: [x, y] }) => x === y || x + y === sight.width);
  return weighed(
    WHOLE_GRID,
    [DIAGONAL, EMPTY].map((value) => [value, shareOf(diagonals, value) ** (VOTES / 4)]),
  );
}

/** Where all lines are alike, as in some newspapers, the squarest blocks are likeliest, and wide ones before tall. */
function blocksOf(sight: Sight): Choice {
  const edges = sight.classes('edge');
  const shapes = blockWidthsFor(sight.width).map((width) => {
    const height = sight.width / width;
    const isBorder = ({ place: [x, y] }: Choice) => x % width === 0 || y % height === 0;
    const inside = edges.filter((edge) => !isBorder(edge));
    const contrast = shareOf(edges.filter(isBorder), WALL) - shareOf(inside, WALL);
    const strays = inside.filter((edge) => likeliest(edge) === WALL).length / inside.length;
    return {
      name: `${width}x${height}`,
      strays,
      weight: Math.exp(2 * VOTES * contrast - Math.abs(width - height - 0.5)),
    };
  });
  if (shapes.every(({ strays }) => strays > MOST_STRAY_WALLS))
    throw new Failure('unknown-game', `The blocks of this Solo are not rectangles. ${UNREAD}`);
  return weighed(
    WHOLE_GRID,
    shapes.map(({ name, weight }) => [name, weight]),
  );
}

const plain = {
  signs,
  allows: ({ width, height }) => width === height && width <= LONGEST_SIDE && blockWidthsFor(width).length > 0,
  clues: (sight) => [...digitsOf(sight, 'clues'), diagonalsOf(sight), blocksOf(sight)],
  toId(values, size) {
    const [width, height] = values.at(-1)!.split('x').map(Number) as [number, number];
    const clues = values.slice(0, -2).map(toClue);
    return printId({
      width: size.width,
      height: size.height,
      blocks: { width, height },
      clues,
      diagonals: values.at(-2) === DIAGONAL,
    });
  },
  fromId(id) {
    const { clues, diagonals, blocks } = parseId(id);
    const block = Array.isArray(blocks) ? EMPTY : `${blocks.width}x${blocks.height}`;
    return [...clues.map((clue) => (clue === null ? EMPTY : symbolOf(clue))), diagonals ? DIAGONAL : EMPTY, block];
  },
  marks: { on: 'free cells', read: (sight) => digitsOf(sight, 'entries') },
  hasKeypad: true,
  unread: UNREAD,
  hasLookAlikes: true,
  drawAnswers: drawEntries(parseId),
} satisfies PuzzleReader;

/** A sum shares its cell with a digit, and a cage its edge with a wall. A correction tells them apart by their places. */
const aside = ({ place, options }: Choice): Choice => ({
  place: place.map((units) => (Number.isInteger(units) ? units : units - 0.25)) as Point,
  options,
});

/** Jigsaw and Killer. */
const odd = {
  ...plain,
  signs: oddSigns,
  allows: ({ width, height }) => width === height && width <= LONGEST_SIDE,
  clues: (sight) => [
    ...digitsOf(sight, 'clues'),
    ...sight.classes('edge'),
    ...sight.classes('cage').map(aside),
    ...sight.clues('sum', numbersFrom(1, (sight.width * (sight.width + 1)) / 2)).map(aside),
    diagonalsOf(sight),
  ],
  toId(values, { width, height }) {
    const [size, rest] = [{ width, height }, [...values]];
    const [cells, edges] = [width * height, innerEdgesOf(size).length];
    const [digits, walls, fences, sums] = [cells, edges, edges, cells].map((count) => rest.splice(0, count));
    const blocks = regionsWithin(size, (edge) => walls![edge] === WALL);
    if (blocks.some(({ length }) => length !== width)) return undefined;
    const solo: Solo = { ...size, blocks, clues: digits!.map(toClue), diagonals: rest[0] === DIAGONAL };
    const shapes = blockWidthsFor(width).map((across) => ({ width: across, height: width / across }));
    solo.blocks = shapes.find((shape) => regionsOf({ ...solo, blocks: shape }).join() === blocks.join()) ?? blocks;

    const cages = regionsWithin(size, (edge) => fences![edge] === WALL);
    const summed = cellsOf(size).filter((cell) => sums![cell] !== EMPTY);
    if (cages.length === 1 && summed.length === 0) return printId(solo);
    if (summed.join() !== cages.map(([first]) => first).join()) return undefined;
    return printId({ ...solo, cages: cages.map((cage) => ({ cells: cage, sum: Number(sums![cage[0]!]) })) });
  },
  fromId(id) {
    const { cell, edge, cage, sum, shade } = oddSigns.shown(id);
    return [...cell, ...edge, ...cage, ...sum, shade[0]!].map(valueOf);
  },
} satisfies PuzzleReader;

export default { ...plain, variants: { odd } } satisfies PuzzleReader;
