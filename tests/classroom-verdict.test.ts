// The classroom benchmark must find each fault that it looks for.
import { expect, test } from 'vitest';
import { violationsIn } from '../scripts/benchmarks/classroom/verdict.ts';

const at = (second) => new Date(1000 * second).toISOString();

/** Ada wins two games and Bob one, and the program of Eve hangs. */
function soundRun() {
  const run = { queued: [], tickets: [], journal: [], students: [] };
  for (const name of ['ada', 'bob', 'eve'])
    run.students.push({ name, habit: name === 'eve' ? 'hangs' : 'plays', asked: [] });
  for (const [turn, job] of ['ada1', 'bob1', 'eve1', 'ada2'].entries()) {
    const [owner, time] = [job.slice(0, 3), at(10 * turn + 10)];
    const ending = owner === 'eve' ? { outcome: 'stopped', error: { code: 'time-limit' } } : { outcome: 'won' };
    const moves = [
      { type: 'program-chose', point: 'e5' },
      { type: 'moved', by: 'robot' },
    ];
    const events = [{ type: 'queued', owner }, ...(owner === 'eve' ? [] : moves), { type: 'ended' }];
    run.queued.push({ job, owner });
    run.tickets.push({
      job,
      owner,
      rig: 'a',
      state: 'ended',
      queuedAt: at(0),
      startedAt: time,
      endsBy: time,
      ...ending,
    });
    run.journal.push(...events.map((event) => ({ job, rig: 'a', time, event })));
    run.students.find(({ name }) => name === owner).asked.push({ job, move: 'e5' });
  }
  return run;
}

test('a sound run has no violation', () => expect(violationsIn(soundRun())).toEqual([]));

test.each([
  ['was lost', ({ tickets }) => tickets.pop()],
  ['is still waiting', ({ tickets }) => (tickets[3].state = 'waiting')],
  ['ada1 was run twice', ({ journal }) => journal.push(...journal.slice(0, 4))],
  ['the second time as twin', ({ journal }) => journal.push({ ...journal[0], job: 'twin' })],
  ['was ended by another', ({ tickets }) => (tickets[2].error = { code: 'cancelled' })],
  ['outlasted its limit', ({ journal }) => (journal[3].time = at(100))],
  ["bob's program was asked about ada1", ({ students }) => students[1].asked.push({ job: 'ada1' })],
  ['a move that its program did not give', ({ students }) => (students[0].asked[0].move = 'a1')],
  ['played for a program that cheats', ({ students }) => (students[0].habit = 'cheats')],
  ['had a sound program, and ended failed', ({ tickets }) => (tickets[0].outcome = 'failed')],
  ['had rig a at once', ({ journal }) => journal.splice(1, 0, ...journal.splice(4, 1))],
  ['had two turns while bob1 waited', ({ tickets }) => (tickets[3].startedAt = at(15))],
])('it finds "%s"', (words, plant) => {
  const run = soundRun();
  plant(run);
  expect(violationsIn(run).join('\n')).toContain(words);
});
