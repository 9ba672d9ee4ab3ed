import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyPoints, printPoint } from '../rules/board.ts';
import { parseMoveList, parsePoint } from '../rules/formats/move-list.ts';
import { pointsOf, positionOf } from '../rules/formats/reading.ts';
import { isLegal } from '../rules/game.ts';
import { crowdedGames } from '../tests/support/gomoku.ts';
import { judge } from './judge.ts';

/** The game's board as a camera reads it, after changes such as "X:e5" or ".:d4". A "?" marks a doubt. */
function reading(game, changes = '') {
  const rows = Array.from({ length: game.size }, () => Array(game.size).fill('.'));
  const confidences = rows.map((row) => row.map(() => 0.99));
  const stones = game.stones.map((stone) => `${stone.colour === 'black' ? 'X' : 'O'}:${printPoint(stone)}`);
  for (const change of [...stones, ...changes.split(' ').filter(Boolean)]) {
    const { column, row } = parsePoint(change.slice(2).replace('?', ''));
    rows[game.size - 1 - row][column] = change[0];
    confidences[game.size - 1 - row][column] = change.endsWith('?') ? 0.2 : 0.99;
  }
  return { rows: rows.map((row) => row.join('')), confidences };
}

const opening = parseMoveList('e5 d4', { size: 9 });
const verdictOn = (changes, { game = opening, mayMove = true, corrections = [] } = {}) =>
  judge(game, pointsOf(reading(game, changes), corrections), mayMove);
const fixesOf = ({ fixes }) => fixes.map(({ point, content }) => `${point}=${content}`).sort();

test.each([
  ['two new stones', 'X:a1 X:b1', /new stones on a1 and b1; leave one black/, ['a1=empty', 'b1=empty']],
  ['the wrong colour', 'O:a1', /You play black, so the stone on a1 cannot stay/, ['a1=empty']],
  ['a move, and a stone of the wrong colour', 'X:a1 O:b1', /stone on b1 cannot stay/, ['b1=empty']],
  ['a moved stone', '.:e5 X:e6', /black stone on e5 has moved to e6/, ['e5=black', 'e6=empty']],
  ['a missing stone', '.:d4', /white stone on d4 is missing/, ['d4=white']],
  ['a move that captures, as in Go', 'X:a1 .:d4', /^The white stone on d4 is missing; put it back.$/, ['d4=white']],
  ['a swapped stone', 'X:d4', /stone on d4 should be white/, ['d4=white']],
  ['a doubtful new stone', 'X:a1?', /not sure of a1/, []],
  ['a move, and a doubtful stone', 'X:a1 O:c3?', /not sure of c3/, []],
])('%s is objected to', (_, changes, message, fixes) => {
  const verdict = verdictOn(changes);
  expect(verdict.instruction).toMatch(message);
  expect(fixesOf(verdict)).toEqual(fixes);
});

test('a forbidden point is objected to under Renju alone', () => {
  const moves = 'd5 a1 c5 a9 e4 i1 e3 i9';
  const on = (rule) => verdictOn('X:e5', { game: parseMoveList(moves, { size: 9, rule }) });
  expect(on('renju').instruction).toBe('e5 is forbidden to black (double three); play elsewhere.');
  expect(on('freestyle')).toEqual({ type: 'move', point: 'e5' });
});

test('glare on a known stone does not hold up the game', () => {
  expect(verdictOn('.:d4? X:a1')).toEqual({ type: 'move', point: 'a1' });
});

test('no stone is a move while the board must be restored', () => {
  expect(verdictOn('X:a1', { mayMove: false }).instruction).toBe('Take away the stone on a1.');
});

test('a correction holds only while the camera reads the point as it did', () => {
  const corrections = [{ point: 'a1', reads: 'white', content: 'empty' }];
  expect(verdictOn('O:a1', { corrections })).toEqual({ type: 'same' });
  expect(verdictOn('X:a1', { corrections })).toEqual({ type: 'move', point: 'a1' });
});

test('the side with fewer stones moves first', () => {
  expect(positionOf(pointsOf(reading(opening)))).toEqual({ black: ['e5'], white: ['d4'], toMove: 'black' });
  expect(positionOf(pointsOf(reading(opening, 'X:a1'))).toMove).toBe('white');
});

test('one new stone is a move exactly where the rules allow one', () => {
  fc.assert(
    fc.property(crowdedGames(), fc.nat(), (game, pick) => {
      fc.pre(!game.outcome);
      const point = emptyPoints(game)[pick % emptyPoints(game).length];
      const verdict = verdictOn(`${game.toMove === 'black' ? 'X' : 'O'}:${printPoint(point)}`, { game });
      expect(verdict.point).toBe(isLegal(game, point) ? printPoint(point) : undefined);
    }),
  );
});
