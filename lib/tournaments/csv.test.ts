import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printCsv } from './csv.ts';

const cellFor = (name) => printCsv(['name'], [{ name }]).slice('\uFEFFname\r\n'.length, -2);

test('numbers are bare, text is quoted, and what is missing is empty', () => {
  const rows = [{ name: 'Zoë, "the bot"\nII', points: 1.5 }, { points: -1 }];
  expect(printCsv(['name', 'points'], rows)).toBe('\uFEFFname,points\r\n"Zoë, ""the bot""\nII",1.5\r\n,-1\r\n');
});

test.each([
  ...['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', '\r=1', ' =1', '＝1', "'quoted"],
  ...['007', '1e5', '.5', '(5)', '$5', '50%', '1/2', '12:30', '#N/A', 'TRUE', 'false', 'MARCH1', 'Sep 2', 'May-5'],
])('%j gets an apostrophe, since a spreadsheet would not leave it as it is', (name) => {
  expect(cellFor(name)).toBe(`"'${name}"`);
});

test.each(['Ada', 'bot2', 'Maya', 'truest', '五目', 'a=b'])('%j is left as it is', (name) => {
  expect(cellFor(name)).toBe(`"${name}"`);
});

test('any name can be had back', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary-ascii', minLength: 1 }), (name) => {
      const [, inside] = /^"((?:[^"]|"")*)"$/.exec(cellFor(name));
      expect(inside.replaceAll('""', '"').replace(/^'/, '')).toBe(name);
    }),
  );
});
