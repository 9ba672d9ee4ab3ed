// A 9x9 Sudoku as people type it, and as forums, spreadsheets and other programs write it.
import { badId, EMPTY, Failure, symbolOf, toRows } from '../kit/index.ts';
import type { TextFormat } from '../kit/think.ts';
import { parseId, printId } from './rules.ts';

const SIDE = 9;
const CELLS = SIDE * SIDE;
const CELL = /[\d.*_x?·•-]/gi;
/** Two letters in a row make a title or a comment. An x is an empty cell. */
const WORDS = /^\s*#|^\s*\/\/|(?![xX])\p{L}{2}/u;
const ADVICE = 'Write a dot or 0 for each empty cell.';

/** In a table, each cell has a field of its own, and an empty one may be left out. NumPy writes 5 as 5.0e+00. */
function fieldsOf(line: string, number: number): string[] | undefined {
  const inner = line.replace(/^\s*[|│┃║](.*)[|│┃║]\s*$/, '$1');
  const fields = inner
    .split(/[,;\t|│┃║]/)
    .map((field) => field.replace(/["'\s[\]{}]/g, '').replace(/^(\d)(\.0+)?(e\+?0+)?$/i, '$1'));
  if (fields.length < SIDE || fields.slice(SIDE).some(Boolean)) return undefined;
  const strange = fields.find((field) => field.length > 1 || field.replace(CELL, ''));
  if (!strange) return fields.slice(0, SIDE);
  if (!fields.some((field) => /^\d$/.test(field))) return undefined;
  throw badId(`Line ${number} has ${JSON.stringify(strange.slice(0, 20))} in a cell. ${ADVICE}`);
}

function cellsOn(line: string, number: number): string[] {
  // Collections follow a puzzle of one line with its rating or its solution.
  const whole = /(?:^|[\s,;"'=])([\d.]{81})(?![\d.])/.exec(line)?.[1];
  return whole ? [...whole] : (fieldsOf(line, number) ?? (WORDS.test(line) ? [] : (line.match(CELL) ?? [])));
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
    .map((line, at) => ({ number: at + 1, line, cells: cellsOn(line, at + 1) }));
  const blanks = new Set(lines.flatMap(({ line, cells }) => (/\d/.test(line) ? cells : [])));
  const all = lines.filter(
    ({ line, cells }) => cells.length > 0 && (cells.length === CELLS || !isRuling(line, cells, blanks)),
  );
  // A spreadsheet may have spare rows above and below.
  const isUsed = all.map(({ cells }) => all.length <= SIDE || cells.some(Boolean));
  const rows = all.slice(isUsed.indexOf(true), isUsed.lastIndexOf(true) + 1);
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
