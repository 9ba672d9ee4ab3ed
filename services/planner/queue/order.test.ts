import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { inFairOrder, Pace } from './order.ts';

const ticket = (job, at) => ({ job, owner: job[0], queuedAt: new Date(at).toISOString() });
const joined = (jobs) => jobs.split(' ').map((job, at) => ticket(job, 10 * (at + 1)));
const orderOf = (tickets, turns = {}) =>
  inFairOrder(tickets, new Map(Object.entries(turns)))
    .map(({ job }) => job)
    .join(' ');

describe('the fair order', () => {
  test.each([
    ['one owner keeps their own order', 'a1 a2 a3', {}, 'a1 a2 a3'],
    ['owners take turns', 'a1 a2 a3 b1 c1 b2', {}, 'a1 b1 c1 a2 b2 a3'],
    ['whoever has just had a turn goes last', 'a2 b1 c1', { a: 100 }, 'b1 c1 a2'],
    ['a newcomer goes behind those who have waited since their turn', 'a2 b1', { a: 15 }, 'a2 b1'],
  ])('%s', (_, jobs, turns, order) => expect(orderOf(joined(jobs), turns)).toBe(order));

  test('whatever others queue, nobody waits for two jobs of one owner between two turns of their own', () => {
    for (const seed of range(15)) {
      const random = seededRandom(seed);
      const turns = new Map();
      const passedBy = new Map();
      let waiting = [];
      for (const now of range(200, 1)) {
        // The first owner queues far more than the rest.
        const owner = 'aaaabcde'[Math.floor(random.between(0, 8))];
        if (random.next() < 0.6 || waiting.length === 0) {
          waiting.push(ticket(owner + now, now));
          continue;
        }
        const [next] = inFairOrder(waiting, turns);
        expect(next).toBe(waiting.find((each) => each.owner === next.owner));
        waiting = waiting.filter((each) => each !== next);
        turns.set(next.owner, now);
        passedBy.delete(next.owner);
        for (const other of new Set(waiting.map((each) => each.owner).filter((name) => name !== next.owner))) {
          expect(passedBy.get(other) ?? '').not.toContain(next.owner);
          passedBy.set(other, (passedBy.get(other) ?? '') + next.owner);
        }
      }
    }
  });
});

test('the wait goes by jobs of the same game, or else by all, and never beyond a limit', () => {
  const pace = new Pace();
  const jobs = [
    { game: 'x', limitS: 60 },
    { game: 'x', limitS: 5 },
    { game: 'z', limitS: 60 },
    { game: 'y', limitS: 60 },
  ];
  const waits = () => pace.forecast(jobs, 1000).map(({ waitMs }) => waitMs);
  expect(waits()).toEqual([1000, 61_000, 66_000, 126_000]);
  pace.note('x', 10_000);
  pace.note('x', 20_000);
  pace.note('y', 30_000);
  expect(waits()).toEqual([1000, 16_000, 21_000, 41_000]);
});
