// The quick form of tests/compose/newcomer.test.ts: no Docker, and a machine that is faster than life.
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, expect, test } from 'vitest';
import { loadProfile } from '../../lib/machine/profile.ts';
import { startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { plainSubscriber } from '../support/broker.ts';
import { startOctoPrint } from '../support/hosts/octoprint.ts';
import { outsideMachine } from '../support/outside-machine.ts';
import { connectAndSolve, countingActions } from './newcomer.ts';
import { openConsole } from './page.ts';

const SIX_CELLS_LEFT = { id: '6x6:bAaAAAbAaaaAbAAAaAbaaaAABAAaaAb' };

const [lab, machine] = await Promise.all([
  startPrivateLab(['--live-fps=1', '--log-level=debug']),
  outsideMachine(['--sim-machine=ender-3', '--sim-speed=10', '--sim-missed-taps=0']),
]);
const snapshotUrl = `http://127.0.0.1:${machine.cameraPort}/snapshot.jpg`;
const octoPrint = await startOctoPrint({ gcodePort: machine.gcodePort, snapshotUrl });
const subscriber = await plainSubscriber(lab.operatorUrl, '>');
afterAll(() => Promise.all([subscriber, lab, octoPrint, machine].map((each) => each.close())));

const { page, press, shows, audit, tolerate } = await openConsole({ baseURL: lab.consoleUrl });

test(
  'a newcomer gets from the first page to a solved puzzle, on a printer behind OctoPrint',
  { timeout: 600_000 },
  async () => {
    tolerate(/machines|set-up|markers|camera/);
    const actions = await countingActions(page);
    await page.goto('/');
    await connectAndSolve(page, actions, {
      address: octoPrint.url,
      octoPrint,
      machine,
      puzzle: SIX_CELLS_LEFT,
      seen: audit,
    });
  },
);

test('one button swaps to the simulator, and one back', async () => {
  tolerate(/machines|camera/);
  await page.goto('/#connect');
  for (const rig of ['sim', 'ender-3', 'sim']) {
    await press(`Use ${rig}`);
    await shows('#rig-state', new RegExp(`^${rig}:\\s+idle`));
  }
});

test('a wrong address, a wrong key and a print each get their remedy, and no key is seen again', async () => {
  tolerate(/machines/);
  async function lookFor(label, text, remedy) {
    await page.getByLabel(label).fill(text);
    await page.keyboard.press('Enter');
    await shows('main', remedy);
  }
  const wrongKey = 'not-the-key-0123456789';
  await lookFor('Address of OctoPrint', snapshotUrl, /neither OctoPrint nor Moonraker; give the address/);
  await lookFor('Address of OctoPrint', octoPrint.url, /needs.* key/);
  await lookFor('API key', wrongKey, /does not accept the key; make one/);
  await lookFor('API key', octoPrint.apiKey, /in front of Marlin/);
  await press('Back');
  await octoPrint.print('G4 P200\n'.repeat(5000));
  await lookFor('Address of OctoPrint', octoPrint.url, /needs.* key/);
  await lookFor('API key', octoPrint.apiKey, /left alone, because .*printing.*once/);
  expect(await octoPrint.state()).toBe('Printing');

  const get = (path) => fetch(`${lab.consoleUrl}/api/${path}`);
  const [{ job }] = (await (await get('jobs')).json()).jobs;
  const recording = unzipSync(new Uint8Array(await (await get(`jobs/${job}/recording.zip`)).arrayBuffer()));
  const everything = [
    ...subscriber.messages.map(({ text }) => text),
    ...lab.output,
    Buffer.concat(Object.values(recording)).toString(),
    await (await get('rigs/sim/machines')).text(),
  ].join('\n');
  const { apiKey: allowedKey } = loadProfile({ profile: join(lab.dataDir, 'rigs', 'ender-3.yaml') }).gantry;
  expect(everything).toContain('"sealed"');
  for (const key of [wrongKey, octoPrint.apiKey, allowedKey]) expect(everything).not.toContain(key);
});
