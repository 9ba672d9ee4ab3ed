import { afterEach, expect, test, vi } from 'vitest';
import { DuelSettings } from '../../contracts/games/duel.ts';
import { advanceJob } from '../../contracts/jobs/job.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import { outcomeByForfeit, takeTurn } from './duel.ts';

afterEach(() => vi.useRealTimers());

const players = [
  { name: 'Ada', owner: 'ada', program: 'mine' },
  { name: 'Engine', level: 2 },
];

/** Each of the replies stands for one question to the program. */
function tableWith(...replies) {
  vi.useFakeTimers();
  const duel = DuelSettings.parse({ players, clock: { totalMs: 1000, incrementMs: 100 }, patienceS: 12 });
  const advance = (job, event) => advanceJob(job, { rig: 'r', job: 'j', time: '', event });
  const table = {
    job: advance(undefined, { type: 'queued', game: 'any', duel }),
    record: async (event) => void (table.job = advance(table.job, event)),
    consult: vi.fn(async () => replies.shift()()),
  };
  return table;
}
const turnOf = (seat, askEngine) => ({ seat, askEngine, question: () => ({}), moveIn: ({ move }) => move });
const answers = (ms) => () => ({ answer: { move: 'a1' }, ms });
const fails = (code) => () => {
  vi.advanceTimersByTime(5000);
  throw new Failure(code, 'Because.');
};

test('a program has what is left on its clock, and loses once that is spent', async () => {
  const table = tableWith(answers(400), answers(700));
  await takeTurn(table, turnOf(0));
  expect(table.job.duel.leftMs).toEqual([700, 1000]);
  expect(outcomeByForfeit(table.job)).toBeUndefined();
  await takeTurn(table, turnOf(0));
  expect(table.consult.mock.calls[1][2]).toMatchObject({ timeMs: 700, program: { owner: 'ada', program: 'mine' } });
  expect(table.job.duel.forfeit).toMatchObject({ player: 'Ada', reason: { code: 'slow-program' } });
  expect(outcomeByForfeit(table.job)).toBe('lost');
});

test('being away is not on the clock, but adds up over the game', async () => {
  const away = fails('no-program');
  const table = tableWith(away, away, answers(0), away);
  await takeTurn(table, turnOf(0));
  expect(table.job.duel).toMatchObject({ leftMs: [1100, 1000], awayMs: [10_000, 0] });
  await takeTurn(table, turnOf(0));
  expect(table.job.duel.forfeit.reason.code).toBe('no-program');
});

test("a wrong answer forfeits, but the lab's own trouble does not", async () => {
  const table = tableWith(fails('no-broker'), fails('bad-answer'));
  await expect(takeTurn(table, turnOf(0))).rejects.toMatchObject({ code: 'no-broker' });
  expect(table.job.duel.forfeit).toBeUndefined();
  await takeTurn(table, turnOf(0));
  expect(table.job.duel.forfeit.reason.code).toBe('bad-answer');
});

test('the engine pays for no more than its share, however long the solver keeps it waiting', async () => {
  const table = tableWith();
  const askEngine = vi.fn(async () => (vi.advanceTimersByTime(9000), { move: 'b2' }));
  await takeTurn(table, turnOf(1, askEngine));
  expect(askEngine).toHaveBeenCalledWith(2, 120);
  expect(table.job.duel.leftMs).toEqual([1000, 980]);
});
