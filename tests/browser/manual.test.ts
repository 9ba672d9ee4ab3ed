import { afterAll, expect, test } from 'vitest';
import { startPrivateLab } from '../../scripts/benchmarks/private-lab.ts';
import { eventually } from '../support/broker.ts';
import { openConsole } from './page.ts';

const { page, press, shows, tolerate } = await openConsole();
const lab = await startPrivateLab(['--sim-firmware=none', '--sim-missed-taps=0']);
afterAll(() => lab.close());

test('on a manual rig the page says what to tap, rings it, and moves on once it is tapped', async () => {
  await page.goto(`${lab.consoleUrl}/#puzzles`);
  await press('Deal and solve');
  await shows('#job-state', /^Tap row \d, column \d/);
  const first = await page.locator('#job-state').innerText();
  const { x, y, width, height } = await page.locator('#pointer .ring circle').first().boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await shows('#story', /with 1 mark.*Tap row/s);
  await eventually(async () => expect(await page.locator('#job-state').innerText()).not.toBe(first));
  expect(await page.locator('#pointer').isVisible()).toBe(true);
});

test('the page says so when the lab is gone', async () => {
  tolerate(/Failed to load|WebSocket/);
  await lab.close();
  await shows('#alert', /cannot be reached/);
});
