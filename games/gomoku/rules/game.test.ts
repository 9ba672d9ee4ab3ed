import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crowdedGames, drawn, markOf, Referee, starIn } from '../tests/support/gomoku.ts';
import { emptyPoints } from './board.ts';
import { parseMoveList } from './formats/move-list.ts';
import { forbiddenPoints, makesFive, newGame, play, requireUnfinished } from './game.ts';
import { foulAt } from './renju.ts';

test.each([
  ['XX*XX', 'black', { freestyle: 'black', standard: 'black', renju: 'black' }],
  ['XXX*XX', 'black', { freestyle: 'black', standard: undefined }],
  ['OOO*OO', 'white', { freestyle: 'white', standard: undefined, renju: 'white' }],
  ['XX*XO', 'black', { freestyle: undefined, standard: undefined, renju: undefined }],
])('%s played by %s', (picture, toMove, outcomes) => {
  for (const [rule, outcome] of Object.entries(outcomes)) {
    expect(play(drawn(picture, { toMove, rule }), starIn(picture)).outcome, rule).toBe(outcome);
  }
});

test.each([
  ['an overline', 'XXX*XX', 'overline'],
  ['a five beside an overline', 'XXX*XX ...X ...X ...X ...X', undefined],
  ['two fours', 'XXX* ...X ...X ...X', 'double four'],
  ['two fours in one line', 'X.X*X.X', 'double four'],
  ['an open four', '.XX*X.', undefined],
  ['a four that could only become an overline', 'XXX*.X ...X ...X ...X', undefined],
  ['two threes', '. . ..XX* ....X ....X', 'double three'],
  ['two split threes', '. . .XX.* . ....X ....X', 'double three'],
  ['a four and a three', '. . XXX* ...X ...X', undefined],
  ['a three that is blocked', '. . .OXX* ....X ....X', undefined],
  ['a three with no room to open', '. . O.XX*.O ....X ....X', undefined],
  ['a false three', '. . O.XX* ....XX ....XX .....X', undefined],
])('under Renju, %s', (_name, picture, foul) => {
  expect(foulAt(drawn(picture, { rule: 'renju' }), starIn(picture))).toBe(foul);
});

test('fives are those that the referee sees', () => {
  let fives = 0;
  fc.assert(
    fc.property(crowdedGames({ maxSize: 12 }), fc.constantFrom('black', 'white'), (game, colour) => {
      const expected = new Referee(game).fives(markOf(colour));
      fives += expected.length;
      expect(emptyPoints(game).filter((point) => makesFive(game, point, colour))).toEqual(expected);
    }),
  );
  expect(fives).toBeGreaterThan(10);
});

test('forbidden points are those that the referee sees', () => {
  const seen = new Set();
  fc.assert(
    fc.property(crowdedGames({ rules: ['renju'], maxSize: 15, whiteStrays: true }), (game) => {
      const referee = new Referee(game);
      const expected = referee.empties().filter((point) => referee.isFoul(point));
      expect(forbiddenPoints(game)).toEqual(expected);
      for (const point of expected) seen.add(foulAt(game, point));
    }),
    { numRuns: 50 },
  );
  expect([...seen].sort()).toEqual(['double four', 'double three', 'overline']);
});

test('a full board is a draw', () => {
  const picture = 'XXOOX OOXXO XXOOX OOXXO XXOO*';
  expect(play(drawn(picture, { size: 5 }), starIn(picture, 5)).outcome).toBe('draw');
});

test('so is a board on which black has only forbidden points', () => {
  const picture = 'XXX.XX OOXXOO XXOOXX OOXXOO XXOOXX OOXXOO';
  expect(drawn(picture, { size: 6, rule: 'renju' }).outcome).toBe('draw');
  expect(drawn(picture, { size: 6, rule: 'standard' }).outcome).toBeUndefined();
});

const WON = 'a1 a2 b1 b2 c1 c2 d1 d2 e1';

test.each([
  [() => newGame({ size: 4 }), 'unsupported', '5 to 22 points a side, not 4'],
  [() => newGame({ size: 23 }), 'unsupported', 'not 23'],
  [() => parseMoveList('h8 h8'), 'illegal-move', 'Move 2, h8, is on an occupied point'],
  [() => parseMoveList('p1'), 'illegal-move', 'Move 1 is off the 15x15 board'],
  [() => parseMoveList('a16'), 'illegal-move', 'off the 15x15 board'],
  [() => parseMoveList(`${WON} e2`), 'illegal-move', 'Move 10 comes after the end of the game: black has won'],
  [
    () => parseMoveList('f8 a1 g8 a3 h7 a5 h6 a7 h8', { rule: 'renju' }),
    'illegal-move',
    'h8, is forbidden.*double three',
  ],
  [() => drawn('XXXXX OOOOO'), 'illegal-move', 'Both colours'],
  [() => requireUnfinished(parseMoveList(WON)), 'game-over', 'black has won'],
])('refusal %#', (attempt, code, words) => {
  expect(attempt).toThrow(expect.objectContaining({ code, message: expect.stringMatching(words) }));
});
