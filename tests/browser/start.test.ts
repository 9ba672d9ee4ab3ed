import { expect, test } from 'vitest';
import { eventually } from '../support/broker.ts';
import { openConsole, slowDown } from './page.ts';

const { page, press, shows, record, hasPicture, fitsWidth, fitsFingers } = await openConsole({ colorScheme: 'dark' });

test('one button shows the robot playing a puzzle, Gomoku and sticks, wherever the visitor goes meanwhile', async () => {
  await page.goto('/');
  await hasPicture('#camera');
  await slowDown();
  const hasShown = await record('.camera');
  await press('Watch it play');
  await hasShown(/Sees Unruly/);
  await page.getByRole('link', { name: 'Gomoku', exact: true }).click();
  await page.getByRole('grid').waitFor();
  await page.goBack();
  await shows('.tile[aria-current=true]', 'sticks');
  await shows('.camera', /Sees \d sticks/);
  await press('Pause');
  await shows('#job-state', /Paused/);
});

test('on a phone the menu leads to every page, each with Stop in view, and the theme is remembered', async () => {
  await page.setViewportSize({ width: 360, height: 700 });
  for (const link of await page.locator('#menu nav a').all()) {
    await press('Menu');
    await link.click();
    await page.locator('#menu').waitFor({ state: 'hidden' });
    await eventually(async () => expect(await link.getAttribute('aria-current')).toBe('page'));
    expect((await page.getByRole('button', { name: 'Stop', exact: true }).boundingBox()).y).toBeLessThan(50);
    await fitsWidth();
    await fitsFingers();
  }
  await press('Menu');
  await press('Switch to the light theme');
  await page.reload();
  await eventually(async () =>
    expect(await page.evaluate('getComputedStyle(document.documentElement).backgroundColor')).toBe(
      'rgb(244, 243, 240)',
    ),
  );
});
