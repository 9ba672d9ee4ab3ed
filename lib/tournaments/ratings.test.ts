import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../geometry/random.ts';
import { roundRobin } from './pairings.ts';
import { ratingsOf } from './ratings.ts';

test('three points of four are worth 191 Elo, over many games', () => {
  const games = Array.from({ length: 2000 }, (_, game) => ({ pair: [0, 1], score: game % 4 ? 1 : 0 }));
  const [better, worse] = ratingsOf(2, games);
  expect(Math.abs(better.rating - worse.rating - 191)).toBeLessThanOrEqual(1);
  expect(better.margin).toBe(18);
});

test('it finds the strengths from which games were drawn, within its margins', () => {
  const random = seededRandom(1);
  const truth = Array.from({ length: 30 }, (_, entrant) => 1210 + 20 * entrant);
  const games = roundRobin(30, 4).map((pair) => ({
    pair,
    score: Number(random.next() < 1 / (1 + 10 ** ((truth[pair[1]] - truth[pair[0]]) / 400))),
  }));
  const inside = ratingsOf(30, games).filter(({ rating, margin }, at) => Math.abs(rating - truth[at]) <= margin);
  expect(inside.length).toBeGreaterThanOrEqual(26);
});

test('in a whole round robin more points give no lower a rating, in whichever order the games come', () => {
  const pairs = roundRobin(5, 2);
  const scores = fc.array(fc.constantFrom(0, 0.5, 1), { minLength: pairs.length, maxLength: pairs.length });
  fc.assert(
    fc.property(scores, (scores) => {
      const games = pairs.map((pair, at) => ({ pair, score: scores[at] }));
      const points = [0, 0, 0, 0, 0];
      for (const { pair, score } of games) [score, 1 - score].forEach((won, seat) => (points[pair[seat]] += won));
      const ratings = ratingsOf(5, games).map(({ rating }) => rating);
      const backwards = ratingsOf(5, games.toReversed());
      points.forEach((own, at) => {
        expect(Math.abs(backwards[at].rating - ratings[at])).toBeLessThanOrEqual(1);
        points.forEach((other, by) => own > other && expect(ratings[at]).toBeGreaterThan(ratings[by]));
      });
    }),
  );
});

test('a clean sweep is finite, and whoever has not played is average', () => {
  const games = roundRobin(2, 10).map((pair) => ({ pair, score: Number(pair[0] === 0) }));
  const [winner, loser, idle] = ratingsOf(3, games).map(({ rating }) => rating);
  expect([winner + loser, idle]).toEqual([3000, 1500]);
  expect(winner).toBeGreaterThan(1700);
});
