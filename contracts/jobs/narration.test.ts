import { expect, test } from 'vitest';
import { MatchSettings } from '../../games/gomoku/schemas/match.ts';
import words from '../../games/gomoku/show/words.ts';
import { historyOf } from './history.ts';
import { labelOf, narrateJob } from './narration.ts';

/** Its last entry names no rival, like those of the first release. */
function story(friend, outcome) {
  const events = [
    { type: 'queued', game: 'gomoku', gomoku: MatchSettings.parse({ friend }) },
    { type: 'moved', point: 'h8', by: 'robot' },
    { type: 'ended', outcome },
  ];
  const history = historyOf(events.map((event) => ({ rig: 'r', job: 'j', time: '2026-01-01T00:00:00Z', event })));
  return [
    labelOf(history.outcome, history.rival),
    ...events.slice(1).map((event) => narrateJob(event, { job: history, words })),
  ];
}

test.each([
  [false, 'won', ['won', 'The robot played h8.', 'The robot has won.']],
  [true, 'won', ['friend-won', "The robot placed your friend's stone on h8.", 'Your friend has won.']],
  [true, 'lost', ['friend-lost', "The robot placed your friend's stone on h8.", 'You have won.']],
  [true, 'drawn', ['drawn', "The robot placed your friend's stone on h8.", 'It is a draw.']],
])('with friend: %s, the outcome %s is told of whoever played', (friend, outcome, told) => {
  expect(story(friend, outcome)).toEqual(told);
});

test('a watcher of the bus, who sees one entry alone, hears who won', () => {
  expect(narrateJob({ type: 'ended', outcome: 'won', rival: 'friend' }, { words })).toBe('Your friend has won.');
});
