// Brings docker-compose.yml up. Build the image first, with "docker compose build".
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DockerComposeEnvironment, Wait } from 'testcontainers';
import { expect, onTestFinished, test } from 'vitest';
import { SERVICES } from '../../contracts/messages/names.ts';
import { freePorts, run } from '../../scripts/benchmarks/labs/private-lab.ts';
import { eventually, plainSubscriber } from '../support/broker.ts';
import { tablehand as tablehandBeside } from '../support/cli.ts';
import { expectWholeStory } from '../support/job-story.ts';

test.each(['still', 'moving'])('the lab plays on the %s bed', async (bed) => {
  const [port, guestPort, natsPort] = await freePorts(3);
  const lab = await new DockerComposeEnvironment('.', 'docker-compose.yml')
    .withEnvironment({
      TABLEHAND_PORT: `${port}`,
      TABLEHAND_GUEST_PORT: `${guestPort}`,
      TABLEHAND_NATS_PORT: `${natsPort}`,
      TABLEHAND_SIM_BED: bed,
      TABLEHAND_SIM_SPEED: '30',
      TABLEHAND_GAMES: '/games/noughts-and-crosses',
    })
    .withDefaultWaitStrategy(Wait.forHealthCheck())
    .withStartupTimeout(180_000)
    .up();
  onTestFinished(() => lab.down({ removeVolumes: true }));
  await eventually(async () => expect((await fetch(`http://127.0.0.1:${port}/healthz`)).status).toBe(200));

  const gateway = lab.getContainer('gateway-1');
  expect((await gateway.exec(['id', '-un'])).output.trim()).toBe('node');

  const natsUrl = `nats://127.0.0.1:${natsPort}`;
  const subscriber = await plainSubscriber(natsUrl);
  const unruly = 'tablehand play unruly --preset=6x6dn --seed=71271 --json';
  const { stdout, stderr, exitCode } = await gateway.exec(unruly.split(' '));
  await subscriber.close();
  expect({ exitCode, ...JSON.parse(stdout) }, stderr).toMatchObject({
    exitCode: 0,
    outcome: 'solved',
    simulator: { appAgrees: true },
  });
  expectWholeStory(subscriber, JSON.parse(stdout).job);

  const beside = async (...words) => (await tablehandBeside([...words, '--json', `--nats-url=${natsUrl}`])).json;
  expect((await beside('status')).rigs).toMatchObject([{ job: { outcome: 'solved' } }]);
  expect([(await beside('stop')).state, (await beside('reset')).state]).toEqual(['stopped', 'idle']);
  expect((await beside('restore', 'tests/formats/backup-1.gz')).error.code).toBe('forbidden');

  // The robot, as white, has four in a row.
  const gomoku = await gateway.exec([
    'tablehand',
    'play',
    'gomoku',
    '--size=9',
    '--seed=1',
    '--id=a1 a9 b1 b9 c1 c9 i5 d9 i7',
    '--json',
  ]);
  expect(JSON.parse(gomoku.stdout), gomoku.stderr).toMatchObject({ outcome: 'won', simulator: { collisions: 0 } });

  const mounted = await gateway.exec('tablehand play noughts-and-crosses --opponent=simulated --json'.split(' '));
  expect(JSON.parse(mounted.stdout), mounted.stderr).toMatchObject({ outcome: 'won' });

  const containers = SERVICES.map((name) => lab.getContainer(`${name}-1`).getId());
  await run('docker', ['stop', ...containers]);
  const exits = await run('docker', ['inspect', '--format={{.State.ExitCode}}', ...containers]);
  expect(exits.stdout.trim().split('\n')).toEqual(SERVICES.map(() => '0'));
});

test('workers scale and may be killed, "down" keeps what is stored, and the override swaps the bridge alone', async () => {
  const [port, guestPort, natsPort] = await freePorts(3);
  const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
  const env = {
    TABLEHAND_PORT: `${port}`,
    TABLEHAND_GUEST_PORT: `${guestPort}`,
    TABLEHAND_NATS_PORT: `${natsPort}`,
    TABLEHAND_SIM_SPEED: '30',
    TABLEHAND_PROFILE: join(folder, 'rig.yaml'),
  };
  async function docker(words) {
    const { status, stdout, stderr } = await run('docker', words.split(' '), { env });
    expect(status, stdout + stderr).toBe(0);
    return stdout.trim();
  }
  const lab = 'compose -p tablehand-swap -f docker-compose.yml';
  const tablehand = (words) => docker(`${lab} exec -T gateway tablehand ${words}`);
  onTestFinished(() => docker(`${lab} down --volumes`).finally(() => rmSync(folder, { recursive: true })));

  await docker(`${lab} up --wait --no-build --scale vision=2 --scale solver=2`);
  const subscriber = await plainSubscriber(`nats://127.0.0.1:${natsPort}`);
  const playing = tablehand('play lightup --seed=1 --json');
  await eventually(() => expect(subscriber.on(/\.seen$/)).not.toEqual([]));
  await docker('kill tablehand-swap-vision-1 tablehand-swap-solver-2');
  const { job, outcome } = JSON.parse(await playing);
  expect(outcome).toBe('solved');
  const area = { xMm: [20, 210], yMm: [20, 210] };
  const lesson = JSON.stringify({ data: { rig: 'sim', lesson: { what: 'play-area', area } } });
  await subscriber.nats.request('tablehand.rpc.planner.teach', lesson, { timeout: 10_000 });
  await subscriber.close();
  await docker(`${lab} down`);

  // This time open to the network.
  Object.assign(env, { TABLEHAND_HOST: '0.0.0.0', TABLEHAND_NATS_HOST: '0.0.0.0' });
  await docker(`${lab} up --wait --no-build`);
  await expect(plainSubscriber(`nats://127.0.0.1:${natsPort}`)).rejects.toThrow('Authorization');
  const token = await tablehand('secret console');
  const api = (path, headers = { authorization: `Bearer ${token}` }) =>
    fetch(`http://127.0.0.1:${port}/api${path}`, { headers });
  expect((await api('/status', {})).status).toBe(401);
  expect(await (await api(`/jobs/${job}`)).json()).toMatchObject({ outcome: 'solved' });
  expect(await (await api('/rigs/sim/set-up')).text()).toContain(JSON.stringify(area));
  expect(await docker(`${lab} logs`)).not.toContain(token);

  // The simulator stands in for the machine.
  const profile = readFileSync('infra/rigs/simulator-still-bed.yaml', 'utf8');
  writeFileSync(env.TABLEHAND_PROFILE, profile.replace('name: sim', 'name: mine').replaceAll('127.0.0.1', 'simulator'));
  const others = () => docker(`${lab} ps --quiet nats gateway vision solver planner`);
  const before = await others();
  await docker(`${lab} -f infra/compose.real-rig.yml up --wait --no-build`);
  expect(await others()).toBe(before);
  expect(JSON.parse(await tablehand('home --rig mine --json')).position).toMatchObject({ xMm: 5, yMm: 5 });
});
