import { Failure } from '../../../contracts/messages/failure.ts';
import type { Point } from '../../../contracts/messages/geometry.ts';
import { mean, range } from '../../../lib/geometry/statistics.ts';
import { type Choice, likeliest } from '../../../lib/imaging/grid/choice.ts';
import { symbolOf } from '../rules/digits.ts';
import { EMPTY } from '../rules/grid.ts';
import { WALL } from '../rules/signs.ts';
import { oddsOf, renamed, weighed } from '../see/choices.ts';
import { inCells, text } from '../see/drawings.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import type { Sight } from '../see/sight.ts';
import { parseId, printId } from './rules.ts';
import signs, { DIAGONAL } from './signs.ts';

const LONGEST_SIDE = 16;
/** The place of what is chosen for the grid as a whole. */
const WHOLE_GRID: Point = [0, 0];
/** The places of a pattern are seen alike, so all of them together count as so many separate votes. */
const VOTES = 12;
/** Of the edges inside its blocks. Jigsaw has walls on about twice as many. */
const MOST_STRAY_WALLS = 0.2;
const UNREAD = 'Jigsaw and Killer are read only from their game IDs.';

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

export default {
  signs,
  allows: ({ width, height }) => width === height && width <= LONGEST_SIDE && blockWidthsFor(width).length > 0,
  clues: (sight) => [...digitsOf(sight, 'clues'), diagonalsOf(sight), blocksOf(sight)],
  toId(values, size) {
    const [width, height] = values.at(-1)!.split('x').map(Number) as [number, number];
    const clues = values.slice(0, -2).map((value) => (value === EMPTY ? null : parseInt(value, 36)));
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
  drawAnswers(solution, id) {
    const { clues } = parseId(id);
    return inCells(solution, (digit, at) => (clues[at] === null ? text(digit) : ''));
  },
} satisfies PuzzleReader;
