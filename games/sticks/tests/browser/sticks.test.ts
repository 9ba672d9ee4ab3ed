import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { openConsole, slowDown } from '../../../../tests/browser/page.ts';
import { eventually } from '../../../../tests/support/broker.ts';
import { drawPile } from '../../simulate/draw.ts';
import { RigidPile } from '../../simulate/pile.ts';
import { viewOf } from '../../simulate/view.ts';

const { page, press, shows, record, upload, fitsFingers } = await openConsole();

test('the robot clears a pile, whose sticks are numbered in the live picture and in the graph', async () => {
  await page.goto('/#sticks');
  await page.getByLabel('3', { exact: true }).check();
  await slowDown();
  const chosen = [await record('.camera .tag.chosen'), await record('.pile-graph [aria-current=step]')];
  await press('Drop and clear');
  for (const hasShown of chosen) await hasShown(/\d/);
  await shows('#job-state', /Cleared 3 sticks/);
});

test('a visitor steps through the order of a photo, flips a crossing, and downloads the graph', async () => {
  const dot = async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download DOT').click()]);
    return text(await download.createReadStream());
  };
  const order = async () => (await page.locator('.lift b').allInnerTexts()).map(Number);
  const pile = await RigidPile.deal(5, 'scattered', 1);
  await upload(await drawPile(pile.sticks, viewOf(pile.sticks, 900, 900), { table: 'dark', paint: 'many', seed: 1 }));
  pile.free();
  await shows('#lift', '1 of 5');
  await press('Next lift');
  await shows('#lift', `Lift stick ${(await order())[1]}`);
  expect(await page.locator('.picture .gone').count()).toBe(1);

  const [edge, top, bottom] = /(\d+) -> (\d+)/.exec(await dot());
  await page
    .locator('button.lift')
    .nth((await order()).indexOf(Number(top)))
    .click();
  await page.getByRole('button', { name: `${top} on ${bottom}` }).click();
  await page.getByRole('button', { name: `${bottom} on ${top}` }).waitFor();
  expect(await dot()).toContain(`${bottom} -> ${top}`);
  // The stick that is now on top is lifted first, and must not be shown as gone with its crossing.
  const gone = (await order()).slice(0, await page.locator('.picture .gone').count());
  expect(gone).not.toContain(Number(bottom));

  let letGo;
  const isLetGo = new Promise((resolve) => (letGo = resolve));
  let flips = 0;
  await page.route('**/sticks/plan', (route) => isLetGo.then(() => route.continue()).then(() => flips++));
  await page.getByRole('button', { name: `${bottom} on ${top}` }).dblclick();
  letGo();
  await eventually(() => expect(flips).toBe(2));
  await page.setViewportSize({ width: 360, height: 700 });
  await fitsFingers();
  await press('Undo all flips');
  await eventually(async () => expect(await dot()).toContain(edge));
});
