export type Cell = string | number | undefined;

/** Without it, Excel reads the file in the computer's old code page. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Words that a spreadsheet turns into a truth value, or with a number into a date. */
const IS_CONVERTED = /^((true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*\P{L}*\d)/iu;

/**
 * Quotes do not keep a spreadsheet from running "=1+1", or from reading "007" as 7; an apostrophe in front does. Text
 * that begins with one gets another, so a program has the original back once it drops a first apostrophe.
 */
const keptAsText = (text: string) => (/^\p{L}/u.test(text) && !IS_CONVERTED.test(text) ? text : `'${text}`);

const printCell = (cell: Cell = '') =>
  typeof cell === 'number' || cell === '' ? String(cell) : `"${keptAsText(cell).replaceAll('"', '""')}"`;

/** As RFC 4180 has it, with a line of headings. */
export function printCsv<Row extends Record<Column, Cell>, Column extends string>(
  columns: readonly Column[],
  rows: Partial<Row>[],
): string {
  const lines = [columns, ...rows.map((row) => columns.map((column) => printCell(row[column])))];
  return BYTE_ORDER_MARK + lines.map((cells) => `${cells.join(',')}\r\n`).join('');
}
