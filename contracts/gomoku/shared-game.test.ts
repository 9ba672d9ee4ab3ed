import { expect, test } from 'vitest';
import { MatchSettings, newMatch } from './match.ts';
import { differencesOf, newsFor, sharedGameOf } from './shared-game.ts';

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
