import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { annotatedSgf } from '../../coach/annotated-sgf.ts';
import { exercisesIn, taskOf, willDo } from '../../coach/exercises.ts';
import { afterLine, positionsOf } from '../../coach/positions.ts';
import { RULES } from '../../rules/board.ts';
import { parseGame, parseRecord } from '../../rules/formats/formats.ts';
import { parsePoint } from '../../rules/formats/move-list.ts';
import { gameOf } from '../../rules/position.ts';
import { threatsOf } from '../../rules/threats.ts';
import { Review } from '../../schemas/coach.ts';
import { crowdedGames, markOf, Referee } from '../../tests/support/gomoku.ts';
import { Engine } from '../engine.ts';
import { bestMoves } from './candidates.ts';
import { forcedWin } from './forced-wins.ts';
import { review } from './review.ts';

const engine = new Engine();
const reviewOf = (text, variant) => review(engine, parseRecord(text, variant), { nodes: 30_000 });

/** Black's h8 would make two open threes, which Renju forbids. */
const FORK = 'f8 a1 g8 o1 h7 a15 h6';

describe('a review', () => {
  test.each([
    [
      'an open three',
      'h8 h9 i8 i9 j8 a1',
      'freestyle',
      /^This lets black make an open four at [gk]8, and win within 2/,
    ],
    ['a four', 'h8 g8 i8 g9 j8 h9 k8 a1', 'standard', /^This lets black make five in a row at l8\./],
    [
      'a point that black may not play',
      'f8 d4 g8 e5 h7 f6 h6 a1 c3 o1 a15',
      'renju',
      /^This lets white make a four that black is forbidden to block at g7/,
    ],
  ])('names the move that overlooks %s', (_, moves, rule, comment) => {
    expect(reviewOf(moves, { rule }).moves.at(-1)).toMatchObject({ comment: expect.stringMatching(comment) });
  });

  test('tells a missed win from the move that lost, and makes an exercise of each', () => {
    const reviewed = reviewOf('h8 h9 i8 i9 j8 g9 k8 g8 a1 l8 a3 j9 f9 k9');
    expect(reviewed.moves[8]).toMatchObject({ ply: 9, best: 'l8', missed: { winIn: 1, line: ['l8'] } });
    expect(reviewed.moves[8].comment).toContain('Black could make five in a row at l8.');
    expect(reviewed.moves.at(-1)).toMatchObject({ verdict: 'best', chance: 0 });
    expect(reviewed.summary).toMatch(/^White won after 14 moves\. The move that lost was black's a[13]/);
    const exercise = exercisesIn(reviewed, 'black').find(({ played }) => played === 'a1');
    expect(taskOf(exercise)).toBe('Black to play, and win in 1 move.');
  });

  test('follows the rule: six in a row is a missed win in freestyle alone', () => {
    const moves = 'e8 a1 f8 c1 g8 e1 i8 g1 j8 o15 a15';
    const missed = (rule) => reviewOf(moves, { rule }).moves.at(-1).missed?.winIn;
    expect(missed('freestyle')).toBe(1);
    expect(missed('standard')).not.toBe(1);
  });

  test('leaves out stones that were set up, and keeps a pass', () => {
    const text = '(;GM[4]SZ[9]AB[ee][fe]AW[ed];W[dd];B[];W[fd];B[ge])';
    const reviewed = reviewOf(text);
    expect(reviewed.moves.map(({ colour, move }) => `${colour} ${move}`)).toEqual(['white d6', 'white f6', 'black g5']);
    expect(parseRecord(annotatedSgf(reviewed))).toEqual(parseRecord(text));
    expect(() => reviewOf('(;GM[4]AB[ee])')).toThrow('no moves');
  });

  test('of any game proves its wins move by move, and its SGF is the same game', () => {
    const games = crowdedGames({ maxSize: 15 }).map((game) => ({ game, played: Math.min(8, game.stones.length) }));
    fc.assert(
      fc.property(games, (record) => {
        const reviewed = Review.parse(review(engine, record, { nodes: 1 }));
        const positions = positionsOf(reviewed);
        for (const [index, { move, best, verdict, missed, allows }] of reviewed.moves.entries()) {
          if (verdict === 'losing') expect([allows, best]).not.toContain(allows && move);
          if (verdict === 'missed-win') expect(missed).toBeDefined();
          for (const [after, proof] of [missed, allows].entries()) {
            const start = positions[index + after];
            if (proof) expect(afterLine(start, proof.line).outcome).toBe(start.toMove);
          }
        }
        expect(parseGame(annotatedSgf(reviewed)).cells).toEqual(record.game.cells);
      }),
      { numRuns: 12 },
    );
  });
});

test('the fives that a move threatens are those that the referee finds', () => {
  fc.assert(
    fc.property(crowdedGames({ maxSize: 9 }), (game) => {
      const [referee, mark] = [new Referee(game), markOf(game.toMove)];
      fc.pre(referee.fives(mark).length === 0);
      for (const point of referee.empties().slice(0, 20)) {
        const fives = referee.after(point, mark, () => referee.fives(mark));
        expect(new Set(threatsOf(game, point).fivePoints)).toEqual(new Set(fives));
      }
    }),
    { numRuns: 20 },
  );
  expect(threatsOf(parseGame(`${FORK} o15`), parsePoint('h8'))).toMatchObject({ fours: 0, threes: 2 });
});

test('the best few moves are distinct and in order, and under a threat they are its defences', () => {
  const movesIn = (text) => bestMoves(engine, parseGame(text), 4, { nodes: 20_000 }).candidates;
  const scores = movesIn('h8 i9').map(({ score }) => score);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  expect(new Set(movesIn('h8 i9').map(({ move }) => move)).size).toBe(4);
  for (const { move } of movesIn('h8 h9 i8 i9 j8')) expect(move).toMatch(/^[fgkl]8$/);
  expect(movesIn('h8 a1 i8 a3 j8 f8')[0]).toMatchObject({ move: 'k8', winIn: 3 });
});

test.each(RULES)('a forced win in %s has the length that was asked for, and only a winning move will do', (rule) => {
  const request = { moves: 3, size: 15, rule, seed: 1 };
  const exercise = forcedWin(engine, request);
  const game = gameOf({ ...exercise, moves: [] });
  expect([exercise.solution.length, afterLine(game, exercise.solution).outcome]).toEqual([5, game.toMove]);
  expect(forcedWin(engine, request)).toEqual(exercise);
  const answerTo = (move) => bestMoves(engine, afterLine(game, [move]), 1, { nodes: 5000 }).candidates[0];
  expect(willDo(exercise, answerTo(exercise.solution[0]))).toBe(true);
  expect(willDo(exercise, answerTo('a1'))).toBe(false);
});
