import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Failure } from '../../../contracts/messages/failure.ts';
import { brokenRule, parseId, printId, toRows } from './rules.ts';
import logSolve, { parseMatrix, printMatrix } from './text-format.ts';

const side = fc.integer({ min: 1, max: 8 }).map((half) => 2 * half);
const grids = fc.tuple(side, side, fc.constantFrom(1, 40)).chain(([width, height, sparseness]) => {
  const cell = fc.oneof(
    { arbitrary: fc.constant('.'), weight: sparseness },
    { arbitrary: fc.constantFrom('B', 'W'), weight: 1 },
  );
  const givens = fc.array(cell, { minLength: width * height, maxLength: width * height });
  return fc.record({ width: fc.constant(width), height: fc.constant(height), uniqueLines: fc.constant(false), givens });
});

const parsesOrExplains = (parse) => (text) => {
  try {
    const { width, height, givens } = parse(text);
    expect(givens).toHaveLength(width * height);
  } catch (error) {
    expect(error).toBeInstanceOf(Failure);
  }
};

describe('game IDs', () => {
  test('are read as the app draws them', () => {
    const { givens, width } = parseId('8x8:AbCbajabBaeeEBAbgCBFb');
    expect(toRows(givens, width).slice(0, 3)).toEqual(['B.W..B.W', 'W.......', '..WW.W.B']);
  });

  test('are printed and read back unchanged', () => {
    fc.assert(
      fc.property(grids, fc.boolean(), (grid, uniqueLines) => {
        expect(parseId(printId({ ...grid, uniqueLines }))).toEqual({ ...grid, uniqueLines });
      }),
    );
  });

  test.each([
    ['8x8:abc', 'describes 5 cells'],
    ['7x8:a', 'even sides'],
    ['99999x99999:a', 'from 2 to 64'],
    ['8x8', 'looks like 8x8:AbC'],
    ['8x8:ab1', 'looks like 8x8:AbC'],
  ])('%s is refused', (id, reason) => expect(() => parseId(id)).toThrow(reason));

  test('of any shape are read or explained', () => {
    fc.assert(fc.property(fc.stringMatching(/^\d{1,2}x?\d?u?:[a-zA-Z]{0,6}$/), parsesOrExplains(parseId)));
  });
});

describe('matrices', () => {
  test('are read back whatever separates their cells and lines', () => {
    const separators = fc.constantFrom(' ', '\t', ',', ', ', ';', '   ');
    fc.assert(
      fc.property(grids, separators, fc.constantFrom('\n', '\r\n', '\r', '\n\n'), (grid, separator, newline) => {
        expect(parseMatrix(printMatrix(grid).replaceAll(' ', separator).replaceAll('\n', newline))).toEqual(grid);
      }),
    );
  });

  test('may come from a spreadsheet or from NumPy', () => {
    expect(parseMatrix('"2","2"\n"-1","0"\n1.0 -1.000e+00')).toEqual(parseMatrix('2 2\n-1 0\n1 -1'));
  });

  test('may give their size in either order', () => {
    const rows = '0 1 -1 -1\n1 0 -1 -1';
    expect(parseMatrix(`4 2\n${rows}`)).toEqual(parseMatrix(`2 4\n${rows}`));
  });

  test.each([
    ['', 'starts with its numbers'],
    ['2 2\n0 1', 'announces 2 rows, but has 1'],
    ['2 2\n0 1\n\n1', 'Line 4 has 1 cells'],
    ['2 2\n0 1\n1 2', 'Line 3 has "2"'],
  ])('%j is refused', (text, reason) => expect(() => parseMatrix(text)).toThrow(reason));

  test('of any shape are read or explained', () => {
    fc.assert(fc.property(fc.stringMatching(/^[0-4] [0-4](\n(-?[0-2] ){0,4}){0,4}$/), parsesOrExplains(parseMatrix)));
  });

  test('are answered with a grid and clicks', () => {
    const gestures = [0.5, 0.5, 1.5].map((y) => ({ type: 'tap', x: 0.5, y }));
    expect(logSolve.print('2x2:e', { solution: ['WB', 'BW'], gestures })).toBe('1 0 \n0 1 \n\ndclick 1 1\nclick 2 1\n');
  });
});

test.each([
  ['no rule', 'BW.. .... .... ....', false, undefined],
  ['a run', '.... WWW. .... ....', false, 'row 2 has three white cells together'],
  ['the balance', 'B... B... .... B...', false, 'column 1 is more than half black'],
  ['no rule with twin rows', 'BWBW .... BWBW ....', false, undefined],
  ['uniqueness with twin rows', 'BWBW .... BWBW ....', true, 'row 3 is the same as row 1'],
])('a grid that breaks %s', (_name, rows, uniqueLines, expected) => {
  expect(brokenRule({ width: 4, height: 4, uniqueLines }, [...rows.replaceAll(' ', '')])).toBe(expected);
});
