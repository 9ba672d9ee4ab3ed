// Programs from outside choose the robot's moves, and read its board.
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { pauseJob, resumeJob } from '../../../../contracts/subjects/index.ts';
import { CLI } from '../../../../scripts/benchmarks/labs/private-lab.ts';
import { eventually } from '../../../../tests/support/broker.ts';
import { tablehand } from '../../../../tests/support/cli.ts';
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

test('a reader that hides a stone pauses the job before any stone is touched, and one that floods is turned away', async () => {
  const empty = Array(9).fill('.'.repeat(9));
  const program = await start('e5', { reader: 'mine', answerMs: 60_000 }, () => ({ rows: empty }));
  const { error, frame } = await table.until({ state: 'paused', error: { code: 'wrong-reading' } });
  expect(error.message).toBe('The program mine misread the picture. The point e5 is black.');
  expect(program.heard('question')).toMatchObject([{ kind: 'gomoku.read', request: { frame, size: 9 } }]);
  expect((await table.world()).gomoku.picks).toBe(0);

  program.socket.send('not JSON');
  for (let id = 0; id < 1000; id++) program.send({ id: `guess${id}`, answer: { rows: empty } });
  await eventually(() => expect(program.heard('closing')).toMatchObject([{ error: { code: 'too-many' } }]));
  expect(program.heard('refused').length).toBeLessThan(25);
});

test('a Gomocup engine wins for the robot, and a command that is none starts no job', async () => {
  const play = (engine) =>
    tablehand(
      [
        'play',
        'gomoku',
        '--json',
        '--yes',
        '--size=9',
        '--seed=1',
        '--id=a1 e5 b1 e6 a9 e7 i9 e8 i1',
        '--engine',
        engine,
      ],
      {
        TABLEHAND_NATS_URL: table.lab.natsUrl,
      },
    );
  expect((await play('echo hello')).json).toMatchObject({ job: null, error: { code: 'bad-input' } });
  const { json } = await play(`node "${CLI}" engine`);
  expect(json).toMatchObject({ outcome: 'won', simulator: { boardAgrees: true } });
  expect(table.entries('program-chose').at(-1).data.point).toMatch(/^e[49]$/);
});
