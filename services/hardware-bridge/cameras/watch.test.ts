import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { watched } from './watch.ts';

// Node's own promised timers cannot be faked.
vi.mock('node:timers/promises', () => ({ setTimeout: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) }));
beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

const pass = (seconds) => vi.advanceTimersByTimeAsync(1000 * seconds);
const unplugged = () => Promise.reject(new Error('It is unplugged.'));

function camera(more = {}) {
  const source = {
    fresh: vi.fn(async () => 'picture'),
    recent: vi.fn(async () => 'picture'),
    check: vi.fn(async () => {}),
    ...more,
  };
  return { source, ...watched(source, new AbortController().signal) };
}

test('an idle camera is checked on without being asked for pictures', async () => {
  const { source, whyDead } = camera();
  await pass(60);
  expect([whyDead(), source.check.mock.calls.length, source.recent.mock.calls.length]).toEqual([undefined, 30, 0]);
});

test('one that fails is dead until it gives a picture, and not just until it is there', async () => {
  const { source, whyDead, fresh } = camera();
  source.fresh.mockImplementation(unplugged);
  source.recent.mockImplementation(unplugged);
  await expect(fresh()).rejects.toThrow('unplugged');
  await pass(2);
  expect(whyDead()).toBeUndefined();
  await pass(5);
  expect(whyDead()).toBe('It is unplugged.');
  source.recent.mockResolvedValue('picture');
  await pass(1);
  expect(whyDead()).toBeUndefined();
});

test('one that hangs is dead too', async () => {
  const { whyDead } = camera({ check: () => new Promise(() => {}) });
  await pass(7);
  expect(whyDead()).toContain('no picture for 6 s');
});

test("a browser's camera may come and go", async () => {
  const { whyDead, recent } = camera({ check: undefined, recent: unplugged });
  await expect(recent()).rejects.toThrow('unplugged');
  await pass(60);
  expect(whyDead()).toBeUndefined();
});
