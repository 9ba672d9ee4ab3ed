import fc from 'fast-check';
import { expect, test } from 'vitest';
import { solve } from '../think/solve.ts';
import { parsePuzzle, printAs } from '../think/text-formats.ts';

const LINE = '53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79';
const ID = '3x3:5_3b7d6b1_9_5d9_8d6a8c6c3_4b8a3b1_7c2c6a6d2_8d4_1_9b5d8b7_9';
const rowsOf = (line) => line.match(/.{9}/g);

const ruled = (rows, bar, rule) =>
  rows
    .flatMap((row, y) => [
      ...(y % 3 ? [] : [rule]),
      bar + row.replace(/.../g, (three) => ` ${[...three].join(' ')} ${bar}`),
    ])
    .concat(rule)
    .join('\n');

const FORMS = {
  'one line': (line) => line,
  zeros: (line) => line.replaceAll('.', '0'),
  'a rating after it': (line) => `${line}  # rated 1.2`,
  'its solution after it': (line) => `puzzle,solution\n${line},${'123456789'.repeat(9)}`,
  'nine lines': (line) => rowsOf(line).join('\r\n'),
  'a title': (line) => `Grid 01\n${rowsOf(line.replaceAll('.', '0')).join('\n')}\n`,
  slashes: (line) => rowsOf(line).join('/'),
  hyphens: (line) => rowsOf(line.replaceAll('.', '-')).join('\n'),
  crosses: (line) => rowsOf(line.replaceAll('.', 'x')).join('\n'),
  ellipses: (line) => rowsOf(line).join('\n').replaceAll('...', '…'),
  'ruled boxes': (line) => ruled(rowsOf(line), '|', '+-------+-------+-------+'),
  'rules of nine hyphens': (line) => ruled(rowsOf(line), '', '---------'),
  'rules with dots': (line) => ruled(rowsOf(line), '|', '.-------.-------.-------.'),
  'drawn boxes': (line) => ruled(rowsOf(line.replaceAll('.', '_')), '│', '├───────┼───────┼───────┤'),
  'a box round each cell': (line) =>
    rowsOf(line.replaceAll('.', ' '))
      .map((row) => `| ${[...row].join(' | ')} |`)
      .join(`\n${'|---'.repeat(9)}|\n`),
  'a spreadsheet': (line) =>
    rowsOf(line)
      .map((row) => [...row].join('\t').replaceAll('.', ''))
      .join('\n'),
  JSON: (line) => JSON.stringify(rowsOf(line.replaceAll('.', '0')).map((row) => [...row].map(Number))),
};

test.each(Object.entries(FORMS))('a Sudoku is read from %s, even with an empty row', (_, write) => {
  expect(parsePuzzle(write(LINE))).toMatchObject({ game: 'solo', id: ID });
  fc.assert(
    fc.property(fc.nat(8), (y) => {
      const rows = rowsOf(LINE).with(y, '.'.repeat(9));
      expect(printAs('sudoku', parsePuzzle(write(rows.join(''))))).toBe(`${rows.join('\n')}\n`);
    }),
    { numRuns: 10 },
  );
});

test("a spreadsheet's title, spare rows and exponents are no cells", () => {
  const sheet = FORMS['a spreadsheet'](LINE).replaceAll('\t', ',').replace('5', '5.0E+00');
  expect(parsePuzzle(`Monday,,,,,,,,\n,,,,,,,,\n${sheet}\n,,,,,,,,`).id).toBe(ID);
  expect(() => parsePuzzle(sheet.replace('3', '#REF!'))).toThrow('Line 1 has "#REF!"');
});

test('its answer is nine rows', () => {
  const puzzle = parsePuzzle(LINE);
  expect(printAs('sudoku', puzzle, solve(puzzle, 20_000))).toMatch(/^534678912\n(\d{9}\n){8}$/);
});

test.each([
  [LINE.slice(1), 'has 81 cells, but this has 80'],
  [rowsOf(LINE).join('\n').replace('8...6', '8..6'), 'Line 4 has 8 cells'],
  [rowsOf(LINE).join('\n').replaceAll('.', ' '), 'Write a dot or 0'],
  [`${LINE}\n${LINE}`, 'holds 2 Sudokus'],
])('a mistyped Sudoku is explained: %#', (text, cause) => expect(() => parsePuzzle(text)).toThrow(cause));
