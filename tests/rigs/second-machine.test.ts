// Workers on another machine. A network namespace stands in for it, which takes root and iproute2.
import { spawn } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { endProcess } from '../../lib/system/programs.ts';
import { CLI, run, startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { eventually } from '../support/broker.ts';
import { tablehand } from '../support/cli.ts';

const [LAB, OTHER] = ['198.18.77.1', '198.18.77.2'];
const machine = `tablehand-${process.pid}`;
const there = ['netns', 'exec', machine];

async function ip(words) {
  const { status, stderr } = await run('ip', words.split(' '));
  expect(status, stderr).toBe(0);
}

test('a job is read and solved on a second machine, where nothing else gets in without a password', async () => {
  await ip(`netns add ${machine}`);
  onTestFinished(() => ip(`netns delete ${machine}`));
  const cable = `th${process.pid}`;
  await ip(`link add ${cable} type veth peer name eth0 netns ${machine}`);
  await ip(`address add ${LAB}/30 dev ${cable}`);
  await ip(`link set ${cable} up`);
  await ip(`-n ${machine} address add ${OTHER}/30 dev eth0`);
  await ip(`-n ${machine} link set eth0 up`);

  const lab = await startPrivateLab(['--nats-host=0.0.0.0', '--no-vision', '--no-solver', '--sim-speed=30']);
  onTestFinished(() => lab.close());
  const address = `${LAB}:${new URL(lab.natsUrl).port}`;
  const password = (await tablehand(['secret', 'worker', '--data-dir', lab.dataDir])).stdout.trim();
  for (const service of ['vision', 'solver']) {
    const env = { ...process.env, TABLEHAND_NATS_URL: `nats://worker:${password}@${address}` };
    const worker = spawn('ip', [...there, CLI, service], { env, stdio: 'ignore' });
    onTestFinished(() => endProcess(worker));
  }

  const stranger = await run('ip', [...there, CLI, 'stop', '--json', `--nats-url=nats://${address}`]);
  expect(JSON.parse(stranger.stdout).error.code).toBe('forbidden');
  const knock = await run('ip', [...there, 'bash', '-c', `: </dev/tcp/${LAB}/${new URL(lab.consoleUrl).port}`]);
  expect(knock.stderr).toContain('refused');

  await eventually(async () => expect((await fetch(`${lab.consoleUrl}/healthz`)).status).toBe(200));
  const here = { TABLEHAND_NATS_URL: lab.natsUrl, TABLEHAND_DATA_DIR: lab.dataDir };
  const { json } = await tablehand(['play', 'lightup', '--seed=1', '--json'], here);
  expect(json).toMatchObject({ outcome: 'solved', simulator: { appAgrees: true } });
  expect(lab.output.join()).not.toContain(password);
});
