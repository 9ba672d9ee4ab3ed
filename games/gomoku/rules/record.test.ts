import { expect, test } from 'vitest';
import { MatchSettings, newMatch } from '../schemas/match.ts';
import { narrateAssessment, narrateHint } from '../show/commentary.ts';
import { parseSgf } from './formats/sgf.ts';
import { gameOf } from './position.ts';
import { sgfOf } from './record.ts';

const jobWith = (changes) => ({
  job: 'j',
  startedAt: '2026-03-01T10:00:00Z',
  match: { ...newMatch(MatchSettings.parse({ size: 9, level: 2 })), ...changes },
});

test('the record of a game that began from stones on the board keeps the order of its moves', () => {
  const job = jobWith({ position: { black: ['a9', 'b9'], white: ['a1'], toMove: 'white' }, moves: ['e5', 'f5'] });
  expect(sgfOf(job)).toBe(
    '(;FF[4]GM[4]SZ[9]RU[freestyle]PW[Tablehand level 2]DT[2026-03-01]AB[aa][ba]AW[ai]PL[W];W[ee];B[fe])\n',
  );
  expect(parseSgf(sgfOf(job))).toEqual(gameOf(job.match));
});

test("a resignation is the robot's win", () => {
  const job = jobWith({ colour: 'black', position: { black: [], white: [], toMove: 'black' }, resigned: true });
  expect(sgfOf(job)).toMatch(/PB\[Tablehand level 2].*RE\[B\+R]\)/);
});

test('there is no record before the board has been seen', () => {
  expect(() => sgfOf(jobWith({}))).toThrow('has not seen its board');
});

test.each([
  [{ score: 30 }, 'The game is even.', 'Hint: h8.'],
  [{ score: 130 }, 'The robot is slightly ahead.', 'Hint: h8.'],
  [{ score: -900 }, 'You are far ahead.', 'Hint: h8.'],
  [{ winIn: 3 }, 'The robot can force a win with the next move.', 'Hint: h8 wins within 2 moves.'],
  [{ winIn: 7 }, 'The robot can force a win within 3 moves.', 'Hint: h8 wins within 4 moves.'],
  [{ lossIn: 4 }, 'You can force a win within 2 moves.', 'Hint: h8 holds out longest.'],
])('the analysis %j is put into words', (analysis, assessment, hint) => {
  expect([narrateAssessment(analysis), narrateHint({ move: 'h8', ...analysis })]).toEqual([assessment, hint]);
});
