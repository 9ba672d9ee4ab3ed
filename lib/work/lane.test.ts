import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Lane } from './lane.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** What happens to tasks, in order. */
function watched(lane) {
  const story = [];
  const add = (name, ms, terms) =>
    lane
      .run(() => new Promise((resolve) => setTimeout(resolve, ms)), terms)
      .then(
        () => story.push(name),
        ({ code }) => story.push(`${name} ${code}`),
      );
  return { story, add };
}

test('urgent tasks go first, and each kind keeps its order', async () => {
  const { story, add } = watched(new Lane(1, 10));
  for (const name of ['a', 'b', 'C', 'd', 'E']) add(name, 10, { isUrgent: name < 'a' });
  await vi.runAllTimersAsync();
  expect(story).toEqual(['a', 'C', 'E', 'b', 'd']);
});

test('a task whose caller has gone never begins', async () => {
  const { story, add } = watched(new Lane(1, 10));
  const caller = new AbortController();
  add('a', 10);
  add('b', 10, { signal: caller.signal });
  add('c', 10);
  caller.abort({ code: 'cancelled' });
  await vi.advanceTimersByTimeAsync(20);
  expect(story).toEqual(['b cancelled', 'a', 'c']);
});

test('nobody is refused for a task that was cancelled, and has yet to end', async () => {
  const { story, add } = watched(new Lane(1, 10));
  const caller = new AbortController();
  add('long', 10, { signal: caller.signal, takesMs: 25_000 });
  caller.abort();
  add('next', 10, { acceptedWaitMs: 100 });
  await vi.runAllTimersAsync();
  expect(story).toEqual(['long', 'next']);
});

test('those that would wait too long are refused at once, by how long tasks have been taking', async () => {
  const { story, add } = watched(new Lane(2, 100));
  const flood = async () => {
    story.length = 0;
    for (let n = 0; n < 10; n++) add('task', 1000, { acceptedWaitMs: 250 });
    await vi.advanceTimersByTimeAsync(0);
    const refused = story.length;
    await vi.runAllTimersAsync();
    return [refused, story.filter((end) => end === 'task').length];
  };
  expect(await flood()).toEqual([4, 6]);
  expect(await flood()).toEqual([8, 2]);
});

test('a task of known length counts for that, and a wait that was misjudged ends too', async () => {
  const { story, add } = watched(new Lane(1, 10));
  add('long', 9000, { takesMs: 5000 });
  add('hasty', 10, { acceptedWaitMs: 4000 });
  add('patient', 10, { acceptedWaitMs: 6000, longestWaitMs: 7000 });
  await vi.advanceTimersByTimeAsync(6999);
  expect(story).toEqual(['hasty too-many']);
  await vi.runAllTimersAsync();
  expect(story).toEqual(['hasty too-many', 'patient too-many', 'long']);
});

test('tasks that fail at once do not make the next seem quick', async () => {
  const lane = new Lane(1, 1000);
  for (let n = 0; n < 20; n++) await lane.run(() => Promise.reject(new Error('No picture.'))).catch(() => undefined);
  const { story, add } = watched(lane);
  for (const name of ['a', 'b']) add(name, 1000, { acceptedWaitMs: 500 });
  await vi.runAllTimersAsync();
  expect(story).toEqual(['b too-many', 'a']);
});
