import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../../../contracts/messages/failure.ts';
import { crowdedGames, drawn } from '../../tests/support/gomoku.ts';
import { GAME_FORMATS, looksLikeGomoku, parseGame, PRINTERS } from './formats.ts';
import { printMoveList } from './move-list.ts';

test.each(GAME_FORMATS)('a game survives being written as %s', (format) => {
  fc.assert(
    fc.property(crowdedGames(), (game) => {
      const unsaid = { moves: { size: game.size, rule: game.rule }, psq: { rule: game.rule }, sgf: {} }[format];
      expect(parseGame(PRINTERS[format](game), unsaid)).toEqual(game);
    }),
    { numRuns: 30 },
  );
});

test.each([
  'h8 i9 a1',
  ' H8,\tI9;\r\nA1\r\n',
  'h8i9a1',
  '1. h8 i9 2.a1',
  '(;GM[4]SZ[15];B[hh];W[ig];B[ao])',
  '( ;FF[4]C[a \\] and a ) in a comment]\r\n;B[hh] (;W[ig]C[];B[ao])(;W[aa]))(;B[bb])',
  'Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,120\n1,15,3\npbrain-2.exe\nHuman\n-1\n1,Freestyle\n',
  '\r\nPISKVORKY 15x15, 11:11, 0\r\n\r\n8, 8, 0\r\n9,7,0\r1,15,0',
  'Round 3\nPiskvorky 15x15, 0:0, 1\n8,8\n9,7,5,-120\n1,15\n5 2nd try\n-1\nPiskvorky 15x15, 0:0, 0\n2,2,0\n',
])('%j is read', (text) => {
  expect(looksLikeGomoku(text)).toBe(true);
  expect(printMoveList(parseGame(text))).toBe('h8 i9 a1');
});

test("a .psq file from Gomocup is played under its league's rule", () => {
  const from = (league, given) => parseGame(`Piskvorky 15x15, 11:11, 0\n8,8,0\nA.zip\nB.zip\n-1\n2,${league}\n`, given);
  const leagues = ['Renju', 'Standard1', 'Freestyle15_2', 'Fastgame'];
  expect(leagues.map((league) => from(league).rule)).toEqual(['renju', 'standard', 'freestyle', 'freestyle']);
  expect(() => from('Caro')).toThrow('unknown rule "Caro"');
  expect(from('Caro', { rule: 'standard' }).rule).toBe('standard');
});

test('only SGF holds a position that was set up', () => {
  const game = parseGame('(;GM[4]SZ[9]RU[Renju]AB[aa:ca]AW[bb]PL[B])');
  expect(game).toEqual(drawn('XXX .O', { size: 9, rule: 'renju' }));
  expect(parseGame(PRINTERS.sgf(game))).toEqual(game);
  expect(() => PRINTERS.psq(game)).toThrow('no list of moves');
});

test("a rule that is given outranks the file's, but a size must agree with it", () => {
  expect(parseGame('(;RU[Japanese])', { rule: 'standard' }).rule).toBe('standard');
  expect(() => parseGame('(;SZ[19])', { size: 15 })).toThrow('on a 19x19 board, not 15x15');
});

test.each([
  ['h8 pass', '"pass" is not a point'],
  ['h0', '"h0" is not a point'],
  ['(;GM[1];B[hh])', 'Gomoku is GM[4]'],
  ['(;SZ[15:13])', 'square, not 15x13'],
  ['(;SZ[big])', '"big" for a size'],
  ['(;RU[Caro])', 'unknown rule "Caro"'],
  ['(;B[hh];B[ii])', 'black two moves in a row'],
  ['(;B[hh];W[ii', 'cannot be read at "[ii"'],
  ['(;B[hh]', 'ends before its closing bracket'],
  ['Piskvorky', 'begins like'],
  ['Piskvorky 20x15, 11:11, 0', 'square'],
  ['Piskvorky 15x15, 11:11, 0\n8,8,0\noops\n9,9,0', 'Move 2 of the .psq file is "oops"'],
  ['Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9', 'Move 2 of the .psq file is "9,9"'],
  ['Piskvorky 15x15, 11:11, 0\n0,8,0', 'off the 15x15 board'],
])('%j is refused', (text, words) => {
  expect(() => parseGame(text)).toThrow(words);
});

test('damaged text is read or refused, and never crashes the reader', () => {
  const damage = fc.tuple(
    fc.nat(),
    fc.nat(3),
    fc.string({ unit: fc.constantFrom(...'()[];:,\\ \nABWax019-'), maxLength: 3 }),
  );
  const game = parseGame('h8 i9 a1 o15');
  fc.assert(
    fc.property(fc.constantFrom(...GAME_FORMATS), fc.array(damage, { maxLength: 3 }), (format, damages) => {
      const text = damages.reduce(
        (whole, [at, cut, added]) => [...whole].toSpliced(at % (whole.length + 1), cut, added).join(''),
        PRINTERS[format](game),
      );
      try {
        expect(parseGame(text).cells.length).toBeGreaterThan(0);
      } catch (error) {
        expect(error).toBeInstanceOf(Failure);
      }
    }),
    { numRuns: 1000 },
  );
});
