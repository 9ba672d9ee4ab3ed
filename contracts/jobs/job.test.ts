import { expect, test } from 'vitest';
import { healthOf } from '../lab/health.ts';
import { advanceJob, checkedEntry, JobEvent, outcomeOf } from './job.ts';

const fold = (...events) =>
  events.reduce((job, event) => advanceJob(job, { rig: 'sim', job: 'j', time: 'now', event }), undefined);
const opening = [{ type: 'queued', game: 'unruly' }, { type: 'running' }];
const decided = (taps) => ({
  type: 'decided',
  decision: { solution: [], anyOrder: true, gestures: Array(taps).fill({ type: 'tap', x: 0, y: 0 }) },
});
const paused = (code) => ({ type: 'paused', reason: { code, message: '' } });

test('what is left comes from the last look, and what is made adds up', () => {
  const job = fold(...opening, decided(5), { type: 'acted', gestures: 5 }, decided(2), { type: 'acted', gestures: 1 });
  expect(job).toMatchObject({ state: 'running', gesturesMade: 6, gesturesLeft: 1 });
});

test('a stop is told apart from other pauses, and resuming clears the reason', () => {
  expect(outcomeOf(fold(...opening, paused('stopped')))).toBe('stopped');
  expect(outcomeOf(fold(...opening, paused('no-grid')))).toBe('paused');
  expect(fold(...opening, paused('stopped'), { type: 'running' }).error).toBeUndefined();
});

test('the job of a game that this lab lacks keeps its state and its latest picture', () => {
  const frame = { id: 'f', takenAt: '2026-01-15T09:30:00.000Z' };
  const events = [
    { type: 'queued', game: 'chess', chess: { level: 2 } },
    { type: 'running' },
    { type: 'castled', side: 'king', frame },
  ];
  expect(events.map((event) => JobEvent.parse(event))).toEqual(events);
  expect(fold(...events, { type: 'ended', outcome: 'won' })).toMatchObject({ game: 'chess', outcome: 'won', frame });
});

test('an entry that breaks the schema of its game is refused, or else changes nothing', () => {
  const broken = { type: 'decided', decision: 3 };
  expect(() => checkedEntry('unruly', broken)).toThrow('The entry "decided" is invalid: decision');
  expect(fold(...opening, broken)).toEqual(fold(...opening));
  expect(JobEvent.safeParse({ type: 'ended', outcome: 'bored' }).success).toBe(false);
});

test('entries without an opening make no job', () => {
  expect(fold({ type: 'running' })).toBeUndefined();
});

test('the lab is ready with a standby that waits, but not with a service missing or in trouble', () => {
  const all = ['vision', 'solver', 'planner', 'hardware-bridge'].map((service) => ({ service }));
  expect(healthOf([...all, { service: 'planner', problem: 'waiting' }]).ready).toBe(true);
  expect(healthOf(all.slice(1)).problems).toEqual(['vision: not running']);
  expect(healthOf([...all, { service: 'hardware-bridge', rig: 'b', problem: 'unplugged' }]).ready).toBe(false);
});

test('a person is no longer asked for a stick once one has been lifted', () => {
  const asking = [
    { type: 'queued', game: 'sticks' },
    { type: 'asked', instruction: 'Lift stick 1.', at: [5, 5] },
  ];
  expect(fold(...asking).state).toBe('waiting');
  const job = fold(...asking, { type: 'lifted', stick: 1, by: 'person' });
  expect(job).toMatchObject({ state: 'running', request: undefined, clearing: { lifted: 1 } });
});
