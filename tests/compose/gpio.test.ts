// The Pi frame under Compose. A library in the container answers for the kernel, so no real chip or rule for one is tried.
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { freePorts, run } from '../../scripts/benchmarks/labs/private-lab.ts';
import { eventually } from '../support/broker.ts';
import { tablehand } from '../support/cli.ts';

const X_PINS = [23, 24, 25, 18];

test("the bridge's container steps a motor through the kernel's GPIO interface", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
  const [natsPort] = await freePorts(1);
  const env = {
    TABLEHAND_NATS_PORT: `${natsPort}`,
    TABLEHAND_PROFILE: './infra/rigs/pi-frame.yaml',
    TABLEHAND_GPIO_MAJOR: '254',
    TABLEHAND_GPIO_GROUP: '997',
  };
  async function succeed(program, words) {
    const { status, stdout, stderr } = await run(program, words.split(' '), { env });
    expect(status, stdout + stderr).toBe(0);
  }
  await succeed('cc', `-shared -fPIC -o ${folder}/kernel.so tests/support/fake-gpio-chip.c`);
  chmodSync(folder, 0o777);
  // As on a Pi, only its group may open it.
  writeFileSync(`${folder}/gpiochip0`, 'pinctrl-rp1');
  await succeed('chown', `0:${env.TABLEHAND_GPIO_GROUP} ${folder}/gpiochip0`);
  chmodSync(`${folder}/gpiochip0`, 0o660);
  const environment = { LD_PRELOAD: '/fake/kernel.so', TABLEHAND_DEVICES_DIR: '/fake', FAKE_GPIO_LOG: '/fake/log' };
  const bridge = { environment, volumes: [`${folder}:/fake`] };
  writeFileSync(`${folder}/fake.yml`, stringify({ services: { 'hardware-bridge': bridge } }));

  const lab = `compose -p tablehand-gpio -f docker-compose.yml -f infra/compose.real-rig.yml -f ${folder}/fake.yml`;
  onTestFinished(() => succeed('docker', `${lab} down --volumes`).finally(() => rmSync(folder, { recursive: true })));
  await succeed('docker', `${lab} up --detach --no-build nats planner hardware-bridge`);
  const onLab = async (...words) =>
    (await tablehand([...words, '--json', `--nats-url=nats://127.0.0.1:${natsPort}`])).json;
  await eventually(async () => expect((await onLab('status')).rigs).toMatchObject([{ rig: 'pi', state: 'idle' }]));
  expect((await onLab('jog', '--x=2')).error).toBeUndefined();

  const changes = readFileSync(`${folder}/log`, 'utf8').trim().split('\n').map(JSON.parse);
  expect(changes.filter(({ pin }) => X_PINS.includes(pin)).length).toBeGreaterThanOrEqual(2 * 69);
});
