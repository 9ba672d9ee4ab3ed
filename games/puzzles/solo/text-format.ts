// A 9x9 Sudoku as people type it, and as forums, spreadsheets and other programs write it.
import { Failure } from '../../../contracts/messages/failure.ts';
import { symbolOf } from '../rules/digits.ts';
import { badId, EMPTY, toRows } from '../rules/grid.ts';
import type { TextFormat } from '../think/text-formats.ts';
import { parseId, printId } from './rules.ts';

const SIDE = 9;
const CELLS = SIDE * SIDE;
const CELL = /[\d.*_x?·•-]/gi;
/** Two letters in a row make a title or a comment. An x is an empty cell. */
const WORDS = /^\s*#|^\s*\/\/|(?![xX])\p{L}{2}/u;
const ADVICE = 'Write a dot or 0 for each empty cell.';

/** In a table, each cell has a field of its own, and an empty one may be left out. */
function fieldsOf(line: string): string[] | undefined {
  const inner = line.replace(/^\s*[|│┃║](.*)[|│┃║]\s*$/, '$1');
  const fields = inner.split(/[,;\t|│┃║]/).map((field) => field.replace(/["\s]/g, '').replace(/^(\d)\.0+$/, '$1'));
  const isRow =
    fields.length >= SIDE && fields.every((field, at) => (at < SIDE ? /^[\d.*_x?-]?$/i.test(field) : !field));
  return isRow ? fields.slice(0, SIDE) : undefined;
}

/** A line without digits is an empty row, or else it rules off the blocks. */
function isRuling(line: string, cells: string[], blanks: Set<string>): boolean {
  if (/\d/.test(line)) return false;
  return (
    /[+=─━═]/.test(line) ||
    cells.length !== SIDE ||
    cells.some((cell) => '-_*'.includes(cell || EMPTY) && !blanks.has(cell))
  );
}

function parseSudoku(text: string): (number | null)[] {
  // Word processors join three dots into one character, and change hyphens to dashes.
  const lines = text
    .normalize('NFKC')
    .replace(/[–−]/g, '-')
    .split(/\r\n|\r|\n/)
    .map((line, at) => {
      // Collections follow a puzzle of one line with its rating or its solution.
      const alone = /(?:^|[\s,;"'=])([\d.]{81})(?![\d.])/.exec(line)?.[1];
      const cells = alone ? [...alone] : WORDS.test(line) ? [] : (fieldsOf(line) ?? line.match(CELL) ?? []);
      return { number: at + 1, line, cells };
    });
  const blanks = new Set(lines.flatMap(({ line, cells }) => (/\d/.test(line) ? cells : [])));
  const rows = lines.filter(
    ({ line, cells }) => cells.length > 0 && (cells.length === CELLS || !isRuling(line, cells, blanks)),
  );
  const cells = rows.flatMap((row) => row.cells);

  const odd = rows.length > 1 && rows.find((row) => row.cells.length % SIDE !== 0);
  if (odd) throw badId(`Line ${odd.number} has ${odd.cells.length} cells, but a Sudoku's row has ${SIDE}. ${ADVICE}`);
  if (cells.length > CELLS && cells.length % CELLS === 0) {
    throw badId(`This holds ${cells.length / CELLS} Sudokus; give one at a time.`);
  }
  if (cells.length !== CELLS) throw badId(`A typed Sudoku has ${CELLS} cells, but this has ${cells.length}. ${ADVICE}`);
  return cells.map((cell) => Number(cell) || null);
}

export default {
  name: 'sudoku',
  noun: 'a typed Sudoku',
  resembles: (text) => new Set(text.normalize('NFKC').match(/[2-9]/g)).size >= 5 || /^[\d.]{81}$/.test(text.trim()),
  toId: (text) => printId({ width: SIDE, height: SIDE, blocks: { width: 3, height: 3 }, clues: parseSudoku(text) }),
  print(id, decision) {
    if (!id.startsWith('3x3:')) throw new Failure('bad-input', '--format sudoku is for the plain 9x9 Sudoku.');
    const rows =
      decision?.solution ??
      toRows(
        parseId(id).clues.map((clue) => (clue ? symbolOf(clue) : EMPTY)),
        SIDE,
      );
    return `${rows.join('\n')}\n`;
  },
} satisfies TextFormat;
