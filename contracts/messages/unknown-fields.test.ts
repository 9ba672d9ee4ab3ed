import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MatchSettings } from '../../games/gomoku/schemas/match.ts';
import { chooseMove } from '../../games/gomoku/subjects.ts';
import { solvePuzzle } from '../../games/puzzles/subjects.ts';
import { dealTable, jogRig, startJob, stopEveryRig, stopRig } from '../subjects/index.ts';
import { validateRequest } from './unknown-fields.ts';

const check = (contract, data) => () => validateRequest(contract, data, 'It');
const game = { rig: 'sim', game: 'gomoku' };

test.each([
  ['gomuku', startJob, { ...game, gomuku: {} }],
  ['seed', startJob, { ...game, seed: 1 }],
  ['gomoku.color', startJob, { ...game, gomoku: { color: 'black' } }],
  ['sticks.cuont', dealTable, { game: 'sticks', sticks: { cuont: 3 } }],
  ['by.x', jogRig, { rig: 'sim', by: { x: 5, yMm: 1 } }],
  ['rules', chooseMove, { moves: [], rules: 'renju' }],
  ['__proto__', startJob, JSON.parse('{"rig": "sim", "game": "gomoku", "__proto__": {}}')],
  ['constructor', startJob, { ...game, constructor: 1 }],
])('a request with the field %s is refused, and the field is named', (field, contract, data) => {
  expect(check(contract, data)).toThrow(`It is invalid: "${field}" is no known field.`);
});

test('a stop is taken whatever else it says', () => {
  for (const stop of [stopRig, stopEveryRig]) expect(check(stop, { why: 'smoke' })()).toHaveProperty('reason');
});

test('a line of "read --json" can be passed on as it is', () => {
  const puzzle = { input: 'a.jpg', ms: 3, game: 'unruly', id: '6x6:a' };
  expect(check(solvePuzzle, { puzzle })().puzzle).toEqual({ game: 'unruly', id: '6x6:a' });
});

test('any name but a setting of Gomoku is refused, in a short sentence free of control characters', () => {
  const settings = Object.keys(MatchSettings.shape);
  const names = fc.string({ unit: 'binary-ascii', maxLength: 500 }).filter((name) => !settings.includes(name));
  fc.assert(
    fc.property(fc.dictionary(names, fc.jsonValue(), { minKeys: 1 }), (gomoku) => {
      expect(check(startJob, { ...game, gomoku })).toThrow(/^It is invalid: "gomoku\.[ -\x7f]{1,1500}$/);
    }),
  );
});
