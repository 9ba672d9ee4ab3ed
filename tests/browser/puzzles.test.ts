import { beforeAll, expect, test } from 'vitest';
import { blankPicture, picturesOf } from '../support/photos.ts';
import { openConsole } from './page.ts';

const { page, press, shows, upload, hasPicture, tolerate, fitsWidth } = await openConsole();

beforeAll(() => page.goto('/#puzzles'));

test('a visitor deals a puzzle, stops the machine, resets it and sees the job through', async () => {
  await hasPicture('#camera');
  await page.getByLabel('Puzzle size').selectOption('6x6dn');
  await press('Deal and solve');
  await shows('#story', /Trying one tap/);
  await press('Stop');
  await shows('#rig-state', /stopped/);
  expect(await page.getByRole('button', { name: 'Deal and solve' }).isDisabled()).toBe(true);

  await press('Reset');
  await press('Resume');
  await shows('#job-state', /Solved with \d+ taps/);
  expect(await page.getByLabel('Taps made').evaluate((bar) => bar.value)).toBe(1);
});

test('an uploaded photo gets its answer, and a bad one its reason', async () => {
  await upload((await picturesOf()).photo);
  await shows('#photo-note', /8x8 unruly, solved/);
  await hasPicture('#answer');

  tolerate(/422.*api\/solve/);
  await upload(await blankPicture());
  await shows('#photo-note', /No puzzle grid/);
  expect(await page.locator('#answer').isVisible()).toBe(false);
  await page.setViewportSize({ width: 360, height: 700 });
  await fitsWidth();
});
