import { expect, test } from 'vitest';
import { api, openConsole } from './page.ts';

const { page, press, shows, audit, fitsWidth } = await openConsole();
const LINE = '[aria-label="Jobs in the queue"]';

test('jobs join the queue with a label and a limit, and are cancelled from it', async () => {
  // A game in which the person never moves keeps the rig.
  await api('rigs/sim/jobs', { game: 'gomoku', gomoku: { size: 9 }, label: 'first' });
  await page.goto('/#queue/gomoku');
  await page.getByLabel('Label').fill('<b>second</b>');
  await page.getByLabel('Time limit').fill('3');
  await press('Join the queue');
  await shows(LINE, /first.*It has the rig.*<b>second<\/b>.*It is next, and should start in about/s);
  await audit('waiting');
  await page.setViewportSize({ width: 360, height: 700 });
  await fitsWidth();

  for (const next of [/^Gomoku · <b>second<\/b>\s+It has the rig for at most 3 minutes/, undefined]) {
    await page.locator(LINE).getByRole('button', { name: 'Cancel' }).first().click();
    await press('Yes, cancel it');
    await (next ? shows(LINE, next) : shows('main', /Nobody waits.*Ended lately.*It was cancelled/s));
  }
});

test('a visitor starts a simulated rig of their own, and closes it', async () => {
  await page.goto('/#queue');
  await press('Start my own rig');
  await shows('#rig-state', /sim-of-operator:\s+idle/);
  await press('Close my rig');
  await shows('#rig-state', /^\s*sim:/);
  await expect
    .poll(async () => (await (await api('status')).json()).rigs.some(({ rig }) => rig === 'sim-of-operator'), {
      timeout: 60_000,
    })
    .toBe(false);
});
