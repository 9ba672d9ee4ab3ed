// Programs from outside choose the robot's moves, and read its board.
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { pauseJob, resumeJob } from '../../../../contracts/subjects/index.ts';
import { eventually } from '../../../../tests/support/broker.ts';
import { joinProgram } from '../../../../tests/support/program.ts';
import { gomokuTable, sim } from '../support/gomoku-table.ts';

let table;
beforeAll(async () => {
  table = await gomokuTable(['--sim-speed=30']);
});
afterEach(() => table.bus.call(pauseJob, sim, sim).catch(() => undefined));
afterAll(() => table.close());

async function start(id, programs, think) {
  const program = await joinProgram(table.lab.consoleUrl, 'mine', think);
  onTestFinished(program.close);
  const gomoku = { size: 9 };
  await table.deal({ game: 'gomoku', seed: 1, gomoku, id });
  await table.play('gomoku', { gomoku, programs });
  return program;
}

test('a solver that cheats or crashes pauses the job, and once it plays fair its stone is placed', async () => {
  const program = await start('e5', { solver: 'mine', answerMs: 60_000 }, () => ({ move: 'e5' }));
  const cheated = await table.until({ state: 'paused', error: { code: 'bad-answer' } });
  expect(cheated.error.message).toBe('The program mine answered wrongly. Move 2, e5, is on an occupied point.');
  await eventually(() => expect(program.heard('refused')).toMatchObject([{ error: cheated.error }]));
  expect(program.heard('question')[0]).toMatchObject({
    kind: 'gomoku.move',
    job: cheated.job,
    request: { colour: 'white', legal: { length: 80 } },
  });

  program.think = program.close;
  await table.bus.call(resumeJob, sim, sim);
  await table.until({ state: 'paused', error: { code: 'no-program' } });
  await table.expectAgreement(cheated.match);

  onTestFinished((await joinProgram(table.lab.consoleUrl, 'mine', () => ({ move: 'D4' }))).close);
  await table.bus.call(resumeJob, sim, sim);
  expect((await table.untilMyTurn(1)).moves).toEqual(['d4']);
  expect(table.entries('program-chose')).toMatchObject([{ data: { point: 'd4', program: 'mine' } }]);
});
