// From "docker compose up" to a solved puzzle, at real speed, on an Ender 3 that the lab has never seen.
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../lib/system/programs.ts';
import { freePorts, run } from '../../scripts/benchmarks/labs/private-lab.ts';
import { connectAndSolve, countingActions } from '../browser/newcomer.ts';
import { startOctoPrint } from '../support/hosts/octoprint.ts';
import { outsideMachine } from '../support/outside-machine.ts';

test('a newcomer needs two commands, no file, and few clicks', { timeout: 1_200_000 }, async () => {
  const [port, guestPort, natsPort] = await freePorts(3);
  // Open to the network, since the phone must reach the console.
  const env = {
    TABLEHAND_HOST: '0.0.0.0',
    TABLEHAND_PORT: port,
    TABLEHAND_GUEST_PORT: guestPort,
    TABLEHAND_NATS_PORT: natsPort,
  };
  async function docker(words) {
    const { status, stdout, stderr } = await run('docker', words.split(' '), { env });
    expect(status, stdout + stderr).toBe(0);
    return stdout.trim();
  }
  const compose = (words) => docker(`compose -p tablehand-newcomer ${words}`);

  // What the newcomer owns already.
  const host = await docker('network inspect bridge --format={{range.IPAM.Config}}{{.Gateway}}{{end}}');
  const machine = await outsideMachine(['--sim-machine=ender-3', '--sim-host=0.0.0.0']);
  onTestFinished(machine.close);
  const snapshotUrl = `http://127.0.0.1:${machine.cameraPort}/snapshot.jpg`;
  const octoPrint = await startOctoPrint({ gcodePort: machine.gcodePort, snapshotUrl, host: '0.0.0.0' });
  onTestFinished(octoPrint.close);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? findProgram('chromium'),
    args: ['--disable-gpu'],
  });
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext()).newPage();
  page.setDefaultTimeout(120_000);
  const actions = await countingActions(page);
  onTestFinished(() => compose('down --volumes'));

  const began = performance.now();
  const seen = async (stage) =>
    console.log(`${stage}: ${Math.round((performance.now() - began) / 1000)} s, ${actions.total()} clicks and keys`);
  await compose('up --wait --no-build');
  const token = await compose('exec -T gateway tablehand secret console');
  await page.goto(`http://${host}:${port}`);
  await actions.paste(token);
  await page.keyboard.press('Enter');
  await seen('signed in');
  await connectAndSolve(page, actions, {
    address: `localhost:${octoPrint.port}`,
    octoPrint,
    machine,
    puzzle: { preset: '6x6dn' },
    seen,
  }).catch(async (error) => {
    console.log(await page.locator('body').innerText(), await compose('logs --tail=15'));
    throw error;
  });

  const profile = await compose('exec -T hardware-bridge cat /var/lib/tablehand/rigs/ender-3.yaml');
  expect(await compose('logs')).not.toContain(/apiKey: (\S+)/.exec(profile)[1]);
  await compose('down');
  await compose('up --wait --no-build');
  expect(await compose('exec -T gateway tablehand swap')).toBe('The lab uses rig sim now.');
});
