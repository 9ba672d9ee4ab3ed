import { expect, test } from 'vitest';
import { roundRobin } from './pairings.ts';

const SIZES = [2, 3, 4, 5, 6, 7, 8, 30, 31, 64];

test.each(SIZES)('of %i entrants, each begins once against each other in two meetings', (entrants) => {
  const pairs = roundRobin(entrants, 2);
  expect(pairs).toHaveLength(entrants * (entrants - 1));
  expect(new Set(pairs.map(String)).size).toBe(pairs.length);
  expect(pairs.filter(([first, second]) => first === second || Math.max(first, second) >= entrants)).toEqual([]);
});

test.each(SIZES)('of %i entrants who meet once, each begins half of its games, and plays once a round', (entrants) => {
  const pairs = roundRobin(entrants, 1);
  for (let entrant = 0; entrant < entrants; entrant++) {
    const begun = pairs.filter(([first]) => first === entrant).length;
    expect(Math.abs(begun - (entrants - 1) / 2)).toBeLessThanOrEqual(0.5);
  }
  const perRound = Math.floor(entrants / 2);
  for (let at = 0; at < pairs.length; at += perRound) {
    expect(new Set(pairs.slice(at, at + perRound).flat()).size).toBe(2 * perRound);
  }
});
