import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { Failure } from '../../contracts/messages/failure.ts';
import { ABSENT_AFTER_MS } from './program.ts';
import { MOST_PROGRAMS, Programs } from './programs.ts';

const KIND = { kind: 'test.even', role: 'solver', request: z.int(), answer: z.object({ number: z.int() }) };
const ADAS = { owner: 'ada', program: 'bot' };
let programs;

function check({ number }) {
  if (number % 2) throw new Failure('illegal-move', `${number} is odd.`);
}
/** Resolves with the answer or the failure. */
const ask = (request = 1, more = {}) =>
  programs.ask(ADAS, KIND, request, { job: 'job', game: 'test', timeMs: 1000, check, ...more }).catch((error) => error);
const next = (more = {}, owner = 'ada') =>
  programs.next(owner, { program: 'bot', instance: 'one', waitMs: 2000, ...more });
const answer = ({ question: { id } }, number, more, owner) =>
  next({ answered: { id, answer: { number } }, ...more }, owner);

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  programs = new Programs();
});
afterEach(() => vi.useRealTimers());

test('a program gets its questions in turn, and each clock starts when it does', async () => {
  const waiting = next();
  const [first, second] = [ask(1), ask(2)];
  const one = await waiting;
  await vi.advanceTimersByTimeAsync(900);
  expect((await next()).question).toEqual({ ...one.question, timeMs: 100 });
  const two = await answer(one, 10);
  expect(two.question).toMatchObject({ request: 2, timeMs: 1000 });
  await vi.advanceTimersByTimeAsync(800);
  void answer(two, 20);
  expect([await first, await second]).toEqual([
    { answer: { number: 10 }, ms: 900 },
    { answer: { number: 20 }, ms: 800 },
  ]);
});

test("another user's program of the same name neither sees the question, nor can answer it", async () => {
  const asked = ask();
  const handed = await next();
  expect(await answer(handed, 2, {}, 'bob')).toMatchObject({ refused: { code: 'slow-program' } });
  const bobs = next({}, 'bob');
  programs.leave({ owner: 'bob', program: 'bot' }, 'one');
  expect(await bobs).toEqual({ question: undefined });
  void answer(handed, 4);
  expect((await asked).answer).toEqual({ number: 4 });
});

test('a program that is absent, slow or gone is told apart, and leaves nothing behind', async () => {
  const absent = ask();
  await vi.advanceTimersByTimeAsync(ABSENT_AFTER_MS);
  expect(await absent).toMatchObject({ code: 'no-program' });

  const slow = ask();
  const handed = await next();
  await vi.advanceTimersByTimeAsync(1000);
  expect(await slow).toMatchObject({ code: 'slow-program' });
  expect(await answer(handed, 2)).toMatchObject({ refused: { code: 'slow-program' } });

  const gone = ask();
  await next();
  programs.leave(ADAS, 'one');
  expect(await gone).toMatchObject({ code: 'no-program' });
  expect([programs.list(), vi.getTimerCount()]).toEqual([[], 0]);
});

test('a program that still thinks about a withdrawn question is waited for, and its late answer fits no other', async () => {
  const pause = new AbortController();
  const withdrawn = ask(1, { signal: pause.signal, timeMs: 60_000 });
  const handed = await next();
  pause.abort('paused');
  expect(await withdrawn).toBe('paused');
  const again = ask(2);
  await vi.advanceTimersByTimeAsync(50_000);
  expect(await answer(handed, 2)).toHaveProperty('refused');
  void answer(await next(), 4);
  expect((await again).answer).toEqual({ number: 4 });
});

test('a program that is started again takes over the question, and the old one is turned away', async () => {
  const asked = ask();
  await next();
  const handed = await next({ instance: 'two' });
  await expect(answer(handed, 2)).rejects.toMatchObject({ code: 'superseded' });
  programs.leave(ADAS, 'one');
  void answer(handed, 4, { instance: 'two' });
  expect((await asked).answer).toEqual({ number: 4 });
});

test("a flood keeps one request waiting, and uses up only its owner's share of programs", async () => {
  const flood = Array.from({ length: 1000 }, () => next());
  await Promise.all(flood.slice(0, -1));
  expect(vi.getTimerCount()).toBe(1);
  for (let more = 1; more < MOST_PROGRAMS.ofUser; more++) void next({ program: `bot${more}` });
  await expect(next({ program: 'one-more' })).rejects.toMatchObject({ code: 'too-many' });
  void next({}, 'bob');
  expect(programs.list()).toHaveLength(MOST_PROGRAMS.ofUser + 1);
});

test('whatever is answered, only what the schema and the rules pass gets through, and a refusal is one short line', () =>
  fc.assert(
    fc.asyncProperty(
      fc.oneof(
        fc.record({ answer: fc.oneof(fc.jsonValue(), fc.record({ number: fc.oneof(fc.integer(), fc.jsonValue()) })) }),
        fc.record({ error: fc.string({ unit: 'binary', maxLength: 250, size: 'max' }) }),
        fc.constant({ answer: { number: 2, padding: 'x'.repeat(70_000) } }),
      ),
      async (given) => {
        const asked = ask();
        const { question } = await next();
        const replied = next({ answered: { id: question.id, ...given }, waitMs: 0 });
        const result = await asked;
        await vi.advanceTimersByTimeAsync(1);
        const { number, padding } = given.answer ?? {};
        if (Number.isSafeInteger(number) && number % 2 === 0 && !padding)
          return void expect(result.answer).toEqual({ number });
        expect(result).toMatchObject({ code: 'bad-answer', message: expect.stringMatching(/^\P{Cc}{1,450}$/u) });
        expect((await replied).refused.message).toBe(result.message);
      },
    ),
  ));
