// The examples and the manual's player, run as a student would: with an account, and the package from the lab.
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { inspectWorld } from '../../contracts/subjects/index.ts';
import { Lab } from '../../lib/kit/client.ts';
import { endProcess } from '../../lib/system/programs.ts';
import { freePorts, quietBus, run, startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { until } from '../../scripts/benchmarks/labs/waits.ts';
import { pidOf } from '../support/processes.ts';

const PYTHON = 'scripts/python';
const NODE = ['--import', 'tablehand/register'];

let lab, teacher, env;
beforeAll(async () => {
  [lab] = await Promise.all([
    startPrivateLab(['--sim-speed=100', '--sim-camera-resolution=960x720']),
    run(PYTHON, ['-c', '']),
  ]);
  teacher = new Lab({ url: lab.consoleUrl });
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"list": "Ada"}' };
  const { accounts } = await (await fetch(`${lab.consoleUrl}/api/accounts`, request)).json();
  env = { TABLEHAND_URL: lab.consoleUrl, TABLEHAND_TOKEN: accounts[0].token };
});
afterAll(() => lab.close());

/** Resolves once the program has printed `ready`. */
async function start(command, args, ready) {
  const child = spawn(command, args, { env: { ...process.env, ...env } });
  onTestFinished(() => endProcess(child));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const says = (text) => until(120_000, text, () => output.includes(text) || Promise.reject(new Error(output)));
  await says(ready);
  return { child, says };
}

const python = (code, more = {}) =>
  run(PYTHON, ['-c', `from tablehand import *\n${code}`], { env: { ...env, ...more } });

test("the manual's player meets both examples, through a restart of the gateway, and the monitor tells", async () => {
  const manual = join(lab.dataDir, 'player.py');
  writeFileSync(manual, /```python\n(.*?)```/s.exec(readFileSync('docs/start/your-player.md', 'utf8'))[1]);
  await teacher.createTournament('spring', 'gomoku', {
    settings: { size: 9 },
    clock: { totalMs: 600_000 },
    patienceS: 600,
  });
  const [monitor] = await Promise.all([
    start('node', [...NODE, 'examples/monitor/monitor.ts'], 'sim is idle'),
    start('node', [...NODE, 'examples/gomoku-player/player.ts', 'spring'], 'in the tournament spring'),
    start(PYTHON, ['examples/gomoku-player/player.py', 'spring'], 'in the tournament spring'),
    start(PYTHON, [manual], 'in the tournament spring'),
  ]);
  await teacher.startTournament('spring');
  await monitor.says('The game is on 9x9');
  process.kill(await pidOf(lab.process, 'gateway'), 'SIGKILL');
  await until(120_000, 'the gateway', () => teacher.status());
  const { standings, entrants, games } = await teacher.waitForTournament('spring');
  expect(standings.map(({ played, forfeited }) => [played, forfeited])).toEqual(Array(3).fill([4, 0]));
  // The two examples are one player in two languages, so their two games are the same.
  const ofExamples = games.filter(({ players }) => players.every((player) => entrants[player].program !== 'mine'));
  const [one, other] = await Promise.all(ofExamples.map(({ job }) => teacher.job(job)));
  expect(one.match.moves).toEqual(other.match.moves);
});

test('the SVG is drawn at its size, and the right way up', async () => {
  const photo = join(lab.dataDir, 'house.jpg');
  const args = ['examples/draw-svg/draw.py', 'examples/draw-svg/house.svg', '--size-mm=60', `--photo=${photo}`];
  expect(await run(PYTHON, args, { env })).toMatchObject({ status: 0, stdout: /Drew 3 strokes/ });
  const bus = await quietBus(lab.natsUrl);
  const { paper } = await bus.call(inspectWorld, { rig: 'sim' }, {}).finally(() => bus.close());
  const spanOf = (points, axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis])));
  const [[left, right], [front, back]] = [0, 1].map((axis) =>
    spanOf(
      paper.ink.flatMap(({ points }) => points),
      axis,
    ),
  );
  expect([right - left, back - front]).toEqual([expect.closeTo(54, -0.5), expect.closeTo(60, -0.5)]);
  // The sun, of 6 mm radius, is in the back right corner.
  const [, sunY] = paper.ink.flatMap(({ points }) => points).find(([x]) => x === right);
  expect(back - sunY).toBeCloseTo(6, -0.5);
  expect(readFileSync(photo).toString('hex', 0, 2)).toBe('ffd8');
  expect((await teacher.status()).rigs[0].job).toMatchObject({ owner: 'ada', outcome: 'done' });
});

test('a borrowed table is given back when its program fails, in each language', async () => {
  const failing = teacher.borrow('sim', async (table) => {
    const { area } = await table.look();
    const [point] = await table.toMm(await table.toPixels([[area.xMm[0] + 20, area.yMm[0] + 30]]));
    expect(point).toEqual([expect.closeTo(area.xMm[0] + 20, 0), expect.closeTo(area.yMm[0] + 30, 0)]);
    await table.draw([[point, [5000, 0]]]);
  });
  await expect(failing).rejects.toMatchObject({ code: 'out-of-reach' });
  const { stderr } = await python(`with Lab().borrow("sim", quiet_s=600) as table:
    table.carry(Grip(at=(50, 50)), Grip(at=(60, 60), z_mm=3))`);
  expect(stderr).toMatch(/LabError: .*\(wrong-tool\)/);
  expect((await teacher.status()).rigs[0].job).toMatchObject({ loan: { quietS: 600 }, outcome: 'stopped' });
});

test('a wrong address, token or name is told in one sentence, in each language', async () => {
  const [port] = await freePorts(1);
  const wrongs = [
    ['unreachable', { url: `http://127.0.0.1:${port}` }],
    ['not-signed-in', { token: 'th_wrong' }],
    ['not-found', {}],
  ];
  for (const [code, { url = env.TABLEHAND_URL, token = env.TABLEHAND_TOKEN }] of wrongs) {
    const serving = new Lab({ url, token }).serve('p', { kind: 'any' }, () => ({}), { tournament: 'none' });
    await expect(serving).rejects.toMatchObject({ code });
    const given = { TABLEHAND_URL: url, TABLEHAND_TOKEN: token };
    const { stderr } = await python('Lab().serve("p", GOMOKU_MOVE, print, tournament="none")', given);
    expect(stderr.trim().split('\n').at(-1)).toMatch(new RegExp(`LabError: .*\\(${code}\\)$`));
  }
});

test("pip installs the package from the lab, and it reads the lab's replies", async () => {
  const target = join(lab.dataDir, 'site');
  const pip = ['-m', 'pip', 'install', '--quiet', '--no-deps', '--no-cache-dir', `--target=${target}`];
  expect(await run(PYTHON, [...pip, `${lab.consoleUrl}/python.zip`])).toMatchObject({ status: 0 });
  const code = `import sys; sys.path.insert(0, ${JSON.stringify(target)})
import tablehand
lab = tablehand.Lab()
lab.create_tournament("own", "gomoku", settings={"size": 9}, clock={"total_ms": 5000})
for level in 1, 2: lab.enter("own", level=level)
lab.start_tournament("own")
own = lab.wait_for_tournament("own")
job = lab.wait(own.games[0].job)
print(tablehand.__file__, own.owner, job.match.size, job.duel.clock.total_ms, lab.queue("sim").waiting)
print(lab.status().rigs[0].rig, lab.tournaments()[0].played, [game.name for game in lab.games() if game.duel])`;
  const { stdout, stderr } = await run(PYTHON, ['-c', code], { env });
  expect({ stdout, stderr }).toEqual({
    stdout: `${target}/tablehand/__init__.py ada 9 5000 []\nsim 2 ['gomoku']\n`,
    stderr: '',
  });
});
