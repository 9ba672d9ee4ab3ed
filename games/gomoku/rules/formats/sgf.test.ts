import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseGame } from './formats.ts';
import { printPoints } from './move-list.ts';
import { inSgfCharset } from './sgf-charset.ts';

function summary({ size, stones, toMove }) {
  const of = (colour) => printPoints(stones.filter((stone) => stone.colour === colour));
  return `${size}|${of('black')}|${of('white')}|${toMove}`;
}

test.each([
  ['(;GaMe[4]SiZe[9]PlayerBlack[aa]BlackRank[bb];Black[ee]Comment[x];White[aa])', '9|e5|a9|black'],
  ['(;SiZe[9]AddBlack[aa][bb]AddWhite[cc]AddEmpty[dd]PLayer[B])', '9|a9 b8|c7|black'],
  ['(;Size[9];BLACK[ee];white[aa])', '9|e5|a9|black'],
  ['(;gm[4]Sz[9];b[EE])', '9|e5||white'],
  ['(;GM[]SZ[9x9]AB[];B[e\r\ne];W[a\\\na])', '9|e5|a9|black'],
  ['(;FF[4];SZ[9];B[ee])', '9|e5||white'],
  ['(GM[4]SZ[9];B[ee](;W[aa])(;W[bb]))', '9|e5|a9|black'],
  ['(;SZ[9]B[ee]W[aa]B[bb])', '9|e5 b8|a9|white'],
  ['Round 3 (;-) [final]\r\n(;SZ[9];B[ee])\r\nSent from my phone', '9|e5||white'],
  ['h8 was the move:\n(;SZ[9];B[ee])', '9|e5||white'],
  ['(;SZ[19];B[aa];W[tt];B[bb];W[];B[cc];W[pass])', '19|a19 b18 c17||black'],
  ['(;SZ[20];B[aa];W[tt];B[])', '20|a20|t1|white'],
  ['(;B[];W[hh])', '15||h8|black'],
  ['(;B[hh];W[resign])', '15|h8||white'],
  ['(;B[hh];W[aa];AE[hh]AB[aa]AW[bb];W[cc])', '15|a15|b14 c13|black'],
  ['(;B[hh];PL[B];B[aa])', '15|h8 a15||white'],
  ['(;PL[2];AB[aa]AW[bb])', '15|a15|b14|white'],
  ['(;GM[1]RU[Renju]KM[6.5];B[hh])', '15|h8||white'],
])('%j is %s', (text, position) => {
  expect(summary(parseGame(text))).toBe(position);
});

test.each([
  ['freestyle', 'Gomoku|Free style|Five in a Row|Freestyle Swap2|swap1|五子棋|无禁手|0'],
  ['standard', 'Standard Gomoku|Swap2|Gomoku (Swap 2)|Long Pro|exactly five|1'],
  ['renju', 'RIF|Soosyrv-8|Soosõrv 8|Taraguchi-10|Yamaguchi|Tarannikov|Standard Renju|renju_swap2|連珠|4'],
])('the names of %s', (rule, names) => {
  for (const name of names.split('|')) expect([name, parseGame(`(;RU[${name}])`).rule]).toEqual([name, rule]);
});

test.each([
  ['(;RU[Gomoku Caro])', 'unknown rule'],
  ['(;GM[1]RU[Japanese])', 'Gomoku is GM[4]'],
  ['(;SZ[19]KM[6.5];B[pd])', 'as Go does'],
  ['(;SZ[15];SZ[19])', 'both "15" and "19"'],
  [';SZ[19];B[hh](;W[aa]))', 'before its opening bracket'],
  ['(;B[hh]C[a [smile])];W[aa])', 'goes on after its closing bracket'],
  ['(;B[hh];Whh;B[aa])', 'cannot be read at "Whh'],
  ['(;AB[aa]AW[aa])', 'a15 twice'],
  ['(;AB[aa:bb:cc])', '"bb:cc" for a point'],
  [`(${';AB[aa]'.repeat(501)})`, 'over 500 nodes'],
])('bad record %# is refused', (text, words) => {
  expect(() => parseGame(text)).toThrow(words);
});

/** Each character of `root` stands for a byte. */
function read(root) {
  const bytes = Buffer.from(`(;${root}SZ[9];B[ee])`, 'latin1');
  return summary(parseGame(inSgfCharset(bytes.toString(), bytes)));
}
const utf8 = (text) => Buffer.from(text).toString('latin1');

test.each([
  ['Shift-JIS that ends like a backslash', 'CA[Shift_JIS]EV[\x95\\]'],
  ['Shift-JIS that holds a bracket', 'CA[sjis]EV[\x83])]'],
  ["Windows's name, after the text", 'PB[\x95\\]CA[CP932]EV[\x95\\]'],
  ['a long name for CA', 'ChArset[Big5]PB[\xb3\\]'],
  ['GBK', 'CA[GB2312]PB[\x81\\]'],
  ['ISO-2022-JP', 'CA[ISO-2022-JP]PB[\x1b$B%]%\\\x1b(B]'],
  ['Big5 that is UTF-8 by chance', 'CA[Big5]PB[\xe4\xb8\xb3\\]'],
  ['UTF-8 under an old CA', `CA[Shift_JIS]PB[${utf8('あ')}]`],
  ['a real escape in UTF-8', `C[${utf8('é')}\\];W[aa]`],
  ['a real escape in Latin-1', 'CA[ISO-8859-1]C[\xe9\\];W[aa]'],
  ['undeclared Latin-1', 'PB[Ren\xe9]'],
  ['undeclared Shift-JIS that swallows only a name', 'PB[\x95\\]PW[x]'],
  ['an unknown character set', 'CA[Klingon]PB[\xe9]'],
])('%s is read', (_name, root) => {
  expect(read(root)).toBe('9|e5||white');
});

test.each([
  ['EV[\x95\\]', 'name its own'],
  ['CA[UTF-8]EV[\x95\\]', 'name its own'],
  ['CA[GBK]PB[\xd5\xc5\xc8]', 'not GBK'],
])('%j, which would lose the size, is refused', (root, words) => {
  expect(() => read(root)).toThrow(words);
});

test('no name in Shift-JIS changes the position: it is read if declared, and else read or refused', () => {
  const character = fc.tuple(fc.constantFrom('\x83', '\x95', '\xe3'), fc.constantFrom(...'\\][A\x81\xa0'));
  const names = fc.array(fc.oneof(character, fc.constantFrom([')'], [';'])), { maxLength: 4 });
  fc.assert(
    fc.property(names, (name) => {
      const property = `PB[\x95\x81${name.flat().join('')}]`;
      expect(read(`CA[Shift_JIS]${property}`)).toBe('9|e5||white');
      let outcome;
      try {
        outcome = read(property);
      } catch (error) {
        outcome = error.code;
      }
      expect(['9|e5||white', 'bad-input']).toContain(outcome);
    }),
    { numRuns: 1000 },
  );
});
