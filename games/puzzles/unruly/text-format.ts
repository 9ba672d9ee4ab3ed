// The text formats of log-solve, an earlier Unruly robot, so that its files and its tapping script still work.
import { cellAt, cellsOf, type Decision, Failure, type GridSize, parseMarks } from '../kit/index.ts';
import type { TextFormat } from '../kit/think.ts';
import { isPress, pointOf } from '../schemas/scene.ts';
import { BLACK, type Cell, checkSize, EMPTY, parseId, printId, TAP_CYCLE, type Unruly, WHITE } from './rules.ts';

const NUMBERS: Record<Cell, string> = { [EMPTY]: '-1', [BLACK]: '0', [WHITE]: '1' };
const CELLS = new Map(Object.entries(NUMBERS).map(([cell, number]) => [number, cell as Cell]));

/** A line with the counts of rows and columns, then one line per row: -1 is empty, 0 black and 1 white. */
export function parseMatrix(text: string): Unruly {
  const [header, ...rows] = text
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ number: index + 1, words: line.split(/[\s,;"]+/).filter(Boolean) }))
    .filter(({ words }) => words.length > 0);
  if (header?.words.length !== 2 || !header.words.every((word) => /^\d+$/.test(word))) {
    throw new Failure('bad-input', 'A matrix starts with its numbers of rows and columns, such as "10 10".');
  }
  const [first, second] = header.words.map(Number) as [number, number];
  // The rows themselves show which number is which, so either order is taken.
  const [height, width] = rows.length === second && rows[0]?.words.length === first ? [second, first] : [first, second];
  checkSize({ width, height });

  const givens = rows.flatMap(({ number, words }) => {
    if (words.length !== width) {
      throw new Failure('bad-input', `Line ${number} has ${words.length} cells, but the matrix is ${width} wide.`);
    }
    return words.map((word) => {
      // NumPy and spreadsheets write 1 as 1.0 or 1.0e+00, and word processors have a minus of their own.
      const cell = CELLS.get(word.replace(/(\.0*)?(e\+?0+)?$/i, '').replace('\u2212', '-'));
      if (cell) return cell;
      throw new Failure(
        'bad-input',
        `Line ${number} has ${JSON.stringify(word.slice(0, 20))}, but a cell is -1 (empty), 0 (black) or 1 (white).`,
      );
    });
  });
  if (rows.length !== height) {
    throw new Failure('bad-input', `The matrix announces ${height} rows, but has ${rows.length}.`);
  }
  return { width, height, uniqueLines: false, givens };
}

function printCells(cells: readonly Cell[], width: number): string {
  return cells.map((cell, index) => NUMBERS[cell] + ((index + 1) % width === 0 ? ' \n' : ' ')).join('');
}

/** The solved grid, a blank line, and `click ROW COLUMN` or `dclick ROW COLUMN` for each cell that needs taps. */
function printClicks(size: GridSize, { solution, gestures }: Decision): string {
  const tapped = gestures.filter(isPress).map((press) => cellAt(size, pointOf(press)));
  const clicks = cellsOf(size).map((cell) => {
    const taps = tapped.filter((other) => other === cell).length;
    const place = `${Math.floor(cell / size.width) + 1} ${(cell % size.width) + 1}`;
    return taps === 0 ? '' : `${taps === 1 ? 'click' : 'dclick'} ${place}\n`;
  });
  return `${printCells(parseMarks(solution, size, TAP_CYCLE), size.width)}\n${clicks.join('')}`;
}

export const printMatrix = ({ width, height, givens }: Unruly): string =>
  `${height} ${width}\n${printCells(givens, width)}`;

export default {
  name: 'log-solve',
  noun: 'a matrix',
  resembles: (text) => /^\s*["-]?\d/.test(text),
  isLoose: true,
  toId: (text) => printId(parseMatrix(text)),
  print: (id, decision) => (decision ? printClicks(parseId(id), decision) : printMatrix(parseId(id))),
} satisfies TextFormat;
