import { expect, test } from 'vitest';
import { MatchSettings, newMatch } from '../schemas/match.ts';
import { differencesOf, isAtRest, newsFor, sharedGameOf } from './shared-game.ts';

const rig = (colour, moves, more = {}, state = 'waiting') =>
  sharedGameOf(state, {
    ...newMatch(MatchSettings.parse({ colour, size: 9, friend: true })),
    position: { black: [], white: [], toMove: 'black' },
    moves: moves.split(' ').filter(Boolean),
    ...more,
  });

test("a person's move is news for the other rig, once", () => {
  const host = rig('white', 'e5');
  expect(newsFor(rig('black', ''), host)).toEqual({ type: 'move', point: 'e5', after: 0 });
  expect(newsFor(host, rig('black', ''))).toBeUndefined();
  expect(newsFor(rig('black', '', { chosen: 'e5' }), host)).toBeUndefined();
  expect(differencesOf(host, rig('black', ''))).toEqual([]);
});

test('a rig that joins late is told by its stones, whatever their order', () => {
  const late = rig('black', '', { position: { black: ['e5'], white: ['a1'], toMove: 'black' } });
  expect(newsFor(late, rig('white', 'e5 a1 f6'))).toEqual({ type: 'move', point: 'f6', after: 2 });
});

test('boards that differ pass no move, and name the stones', () => {
  const [one, other] = [rig('black', 'e5 a2'), rig('white', 'e5 a1 f6')];
  expect(newsFor(one, other)).toBeUndefined();
  expect(differencesOf(one, other)).toEqual(['white a2', 'white a1', 'black f6']);
});

test('a resignation passes, and does not come back', () => {
  const quitter = rig('white', 'e5', { resigned: true }, 'ended');
  expect(newsFor(rig('black', 'e5'), quitter)).toEqual({ type: 'resign' });
  expect(newsFor(rig('white', 'e5'), rig('black', 'e5', { friendResigned: true }, 'ended'))).toBeUndefined();
});

test.each([
  ['five in a row', rig('white', 'a1 a2 b1 b2 c1 c2 d1 d2 e1', {}, 'running'), 'black'],
  ['five in a row, on a rig that then paused', rig('white', 'a1 a2 b1 b2 c1 c2 d1 d2 e1', {}, 'paused'), 'black'],
  ['a winning stone that is yet to be placed', rig('black', 'a1 a2 b1 b2 c1 c2 d1 d2', { chosen: 'e1' }), 'black'],
  ["the host's resignation", rig('white', 'e5', { resigned: true }), 'white'],
  ["the friend's resignation", rig('white', 'e5', { friendResigned: true }), 'black'],
])('a game has ended with %s, although its job has not', (_how, game, outcome) => {
  expect(game).toMatchObject({ state: 'ended', outcome });
  expect(isAtRest(game)).toBe(!game.isPlacing);
});

test('a game that was given up has ended with no outcome, and one with four in a row goes on', () => {
  expect(rig('white', 'e5', {}, 'ended')).toMatchObject({ state: 'ended', outcome: undefined });
  expect(rig('black', 'a1 a2 b1 b2 c1 c2', { chosen: 'd1' })).toMatchObject({ state: 'playing', outcome: undefined });
});

test('an opening passes stone by stone, and choice by choice', () => {
  const swap2 = (colour, moves, more) => rig(colour, moves, { opening: 'swap2', ...more });
  const opener = swap2('white', 'e5 a1 f6');
  expect(newsFor(swap2('black', 'e5'), opener)).toEqual({ type: 'move', point: 'a1', after: 1 });
  expect(newsFor(swap2('black', '', { chosen: 'e5' }), opener)).toBeUndefined();
  expect(differencesOf(swap2('black', '', { chosen: 'e5' }), opener)).toEqual([]);
  expect(differencesOf(swap2('black', 'e4'), opener)).toContain('black e4');
  const other = swap2('black', 'e5 a1 f6 c3 c4', { choices: ['two-more'] });
  expect(newsFor(opener, other)).toEqual({ type: 'choose', choice: 'two-more', after: 3 });
  expect(newsFor({ ...opener, choices: ['two-more'] }, other)).toEqual({ type: 'move', point: 'c3', after: 3 });
  expect(newsFor(other, opener)).toBeUndefined();
});
