import { expect, test } from 'vitest';
import { emptyPoints } from '../board.ts';
import { parseGame, parseRecord } from '../formats/formats.ts';
import { parsePoint } from '../formats/move-list.ts';
import { printSgf } from '../formats/sgf.ts';
import { play } from '../game.ts';
import { parseOpening, printOpening } from './notation.ts';
import { unlikeMoves } from './symmetry.ts';

const THREE = 'place h8, place h9, place h10';
const FOUR = 'taraguchi-10: place h8, take white, place h9, take black, place h10, take white, place h7';
const SOOSYRV = `soosyrv-8: ${THREE}, take black, place h7, declare 2, take black`;

test.each([
  [`swap: ${THREE}, take white`, 'black', 3],
  [`swap: ${THREE}, take black`, 'white', 3],
  [`swap2: ${THREE}, take black`, 'white', 3],
  [`swap2: ${THREE}, two-more, place a1, place b2, take black`, 'black', 5],
  [`swap2: ${THREE}, two-more, place a1, place b2, take white`, 'white', 5],
  [`${FOUR}, take white, place l12, take black`, 'black', 5],
  [`${FOUR}, offer i5 i6 i7 i8 i9 i10 i11 j7 j8 j9, pick j9`, 'black', 5],
  [`${SOOSYRV}, offer g8 i9, pick g8`, 'white', 5],
])('%s leaves the opener with %s, and survives SGF', (text, opener, stones) => {
  const opening = parseOpening(text);
  expect(opening).toMatchObject({ opener, steps: [], game: { toMove: 'white', stones: { length: stones } } });
  expect(printOpening(opening)).toBe(text);
  const game = play(opening.game, parsePoint('o15'));
  expect(parseRecord(printSgf(game, { opening }))).toEqual({ game, opening, played: stones + 1 });
});

test.each([
  [`swap: ${THREE}, two-more`, 'calls for "take"'],
  [`swap2: ${THREE}, place a1`, '"take" or "two-more"'],
  [`swap2: ${THREE}, take white, place a1`, 'is over'],
  ['swap2: place h8, place h8', 'occupied'],
  ['swap2: place h8, take red', 'no act'],
  ['soosyrv-8: place h9', 'on the centre'],
  ['soosyrv-8: place h8, place h10', 'central 3x3'],
  [`soosyrv-8: ${THREE}, take white, place a1, declare 9`, '1 to 8'],
  [`${SOOSYRV}, offer g8`, 'offer 2'],
  [`${SOOSYRV}, offer g8 i8`, 'i8 is the same'],
  [`${SOOSYRV}, offer g8 g8`, 'g8 is the same'],
  [`${SOOSYRV}, offer g8 h8`, 'occupied'],
  [`${SOOSYRV}, offer g8 i9, pick g9`, 'not among'],
  [`${FOUR}, take black, place m8`, 'central 9x9'],
  [`${FOUR}, take white, offer a1`, 'calls for "place"'],
])('%s is refused: %s', (text, reason) => {
  expect(() => parseOpening(text)).toThrow(reason);
});

test("Renju's openings need its rule, and a centre", () => {
  expect(() => parseOpening('soosyrv-8:', { rule: 'standard' })).toThrow('for Renju');
  expect(() => parseOpening('taraguchi-10:', { size: 20 })).toThrow('centre');
});

test('symmetry leaves the 26 openings of Renju', () => {
  const within = (game, reach) =>
    emptyPoints(game).filter(({ column, row }) => Math.max(Math.abs(column - 7), Math.abs(row - 7)) <= reach);
  const centre = parseGame('h8');
  const seconds = unlikeMoves(centre, within(centre, 1)).map((point) => play(centre, point));
  expect(seconds.map((game) => unlikeMoves(game, within(game, 2)).length)).toEqual([13, 13]);
});

test('an axis of symmetry need not pass through the centre', () => {
  expect(unlikeMoves(parseGame('h8 h9 i8 i9'), ['g7', 'j7'].map(parsePoint))).toHaveLength(1);
});

test("an SGF's opening may be in free words, but may not contradict the moves", () => {
  expect(parseRecord('(;GM[4]ON[Swap2: a corner];B[aa])').opening).toBeUndefined();
  expect(() => parseRecord('(;GM[4]ON[swap2: place h8];B[aa])')).toThrow('differs');
});
