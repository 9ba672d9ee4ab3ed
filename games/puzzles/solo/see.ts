import { Failure } from '../../../contracts/messages/failure.ts';
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { median, quantile, range } from '../../../lib/geometry/statistics.ts';
import { symbolOf } from '../rules/digits.ts';
import { EMPTY } from '../rules/grid.ts';
import { type Cells, perGrid } from '../see/grid/cells.ts';
import { certain, choice, type Choice, costOf, firstOf } from '../see/parts/choice.ts';
import { inCells, text } from '../see/parts/drawings.ts';
import { playerInk, symbolsOf } from '../see/parts/entries.ts';
import { cornersOf, darkShare, lightness } from '../see/parts/fills.ts';
import { innerLinesOf, thicknessOf, weightOf } from '../see/parts/lines.ts';
import { cellSpots, readSpot, writtenShare } from '../see/parts/numbers.ts';
import { readerOfParts } from '../see/reader-of-parts.ts';
import { parseId, printId } from './rules.ts';

const LONGEST_SIDE = 16;
const DIAGONALS = 'X';
/** The place of what is chosen for the grid as a whole. */
const WHOLE_GRID: Point = [0, 0];

/** The size of block whose borders are the heaviest lines, and how many times heavier than the rest they are. */
const blockOf = perGrid((cells) => {
  const side = cells.width;
  const lines = innerLinesOf(cells);
  const blocks = range(side - 2, 2)
    .filter((width) => side % width === 0)
    .map((width) => {
      const isBorder = ({ middle: [x, y] }: (typeof lines)[number]) => x % width === 0 || y % (side / width) === 0;
      const ratio =
        weightOf(lines.filter(isBorder), 0.3) /
        weightOf(
          lines.filter((line) => !isBorder(line)),
          0.7,
        );
      return { width, height: side / width, ratio };
    });
  return blocks.sort((a, b) => b.ratio - a.ratio)[0];
});

/** Each cell's digit, and the evidence that a player wrote it. Where all digits are coloured, they are printed so. */
const digitsOf = perGrid((cells) => {
  const spots = cellSpots(cells);
  const inks = spots.map(({ ink, evidence }) => (ink && evidence > -7 ? playerInk(cells, ink) : undefined));
  const written = inks.filter((_, at) => spots[at]!.evidence > 0).map((ink) => ink!);
  const [black, red] = [
    written.filter((ink) => Math.max(ink.green, ink.red, ink.blue) < 0),
    written.filter((ink) => ink.red > 0),
  ];
  const isScreen =
    black.length > 0.18 * cells.count && (red.length < black.length || written.some((ink) => ink.green > 0));
  return spots.map((spot, at) => {
    const ink = isScreen ? inks[at] : undefined;
    if (ink && ink.blue > 0) return { digit: certain(spot.place), entered: -Infinity };
    return { digit: readSpot(cells, spot, symbolsOf(cells)), entered: ink ? Math.max(ink.green, ink.red) : -Infinity };
  });
});

/** A digit that is someone else's counts as nothing. */
function ownDigit({ place, options }: Choice, evidence: number): Choice {
  const blank = Math.min(options.find(({ value }) => value === EMPTY)!.cost, costOf(-evidence));
  const digits = options.filter(({ value }) => value !== EMPTY);
  return choice(place, [...digits.map(({ value, cost }) => [value, cost + costOf(evidence)] as const), [EMPTY, blank]]);
}

/** The X variant shades both diagonals. */
function diagonalsOf(cells: Cells): Choice {
  const side = cells.width;
  const ground = (x: number, y: number) =>
    median(cornersOf([x + 0.5, y + 0.5], 0.33).map((spot) => lightness(cells, spot, 0.04)));
  const shades = range(side).flatMap((y) =>
    [y, side - 1 - y].map(
      (x) => ground(x, y) / ground(x + (x < side / 2 ? -1 : 1) * (x === 0 || x === side - 1 ? -1 : 1), y),
    ),
  );
  return firstOf(WHOLE_GRID, [[DIAGONALS, 300 * (0.96 - quantile(shades, 0.7))]]);
}

function blocksOf(cells: Cells): GridSize {
  const block = blockOf(cells);
  if (block && block.ratio > 1.1) return block;
  const lines = innerLinesOf(cells);
  const thick = thicknessOf(lines).filter((evidence) => evidence > 0).length / lines.length;
  const isJigsaw = thick > 0.3 && weightOf(lines, 0.85) > 2 * weightOf(lines, 0.3);
  // Some newspapers print all lines alike.
  if (cells.width === 9 && !isJigsaw) return { width: 3, height: 3 };
  throw new Failure(
    'unknown-game',
    'The blocks of this Solo are not rectangles; Jigsaw is read only from its game ID.',
  );
}

export default readerOfParts({
  rank: 50,
  // A newspaper prints close to its Sudoku, and a part of one does not have its blocks.
  mayBeCrowded: true,

  resembles(cells, isNamed) {
    if (cells.width !== cells.height || cells.width < 4 || cells.width > LONGEST_SIDE) return false;
    return (
      (isNamed || (blockOf(cells)?.ratio ?? 0) > 1.1) &&
      (cells.isNight || darkShare(cells) < 0.1) &&
      writtenShare(cellSpots(cells)) > 0.15
    );
  },

  clues(cells) {
    const { width, height } = blocksOf(cells);
    const clues = digitsOf(cells).map(({ digit, entered }) => ownDigit(digit, -entered));
    return [...clues, diagonalsOf(cells), certain(WHOLE_GRID, `${width}x${height}`)];
  },
  toId(values, size) {
    const [width, height] = values.at(-1)!.split('x').map(Number) as [number, number];
    const clues = values.slice(0, -2).map((value) => (value === EMPTY ? null : parseInt(value, 36)));
    return printId({
      width: size.width,
      height: size.height,
      blocks: { width, height },
      clues,
      diagonals: values.at(-2) === DIAGONALS,
    });
  },
  fromId(id) {
    const { clues, diagonals, blocks } = parseId(id);
    const block = Array.isArray(blocks) ? EMPTY : `${blocks.width}x${blocks.height}`;
    return [...clues.map((clue) => (clue === null ? EMPTY : symbolOf(clue))), diagonals ? DIAGONALS : EMPTY, block];
  },

  marks: { on: 'free cells', read: (cells) => digitsOf(cells).map(({ digit, entered }) => ownDigit(digit, entered)) },
  hasKeypad: true,
  drawAnswers(solution, id) {
    const { clues } = parseId(id);
    return inCells(solution, (digit, at) => (clues[at] === null ? text(digit) : ''));
  },
});
