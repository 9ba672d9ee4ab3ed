import { afterAll, beforeAll, expect, test } from 'vitest';
import { startPrivateLab } from '../../scripts/benchmarks/private-lab.ts';
import { eventually } from '../support/broker.ts';
import { blankPicture, picturesOf } from '../support/photos.ts';
import { openConsole } from './page.ts';

const { page, press, shows, hasPicture } = await openConsole();
let lab;

beforeAll(async () => {
  lab = await startPrivateLab(['--sim-speed=4']);
  await page.goto(lab.consoleUrl);
});
afterAll(() => lab.close());

test('a visitor deals a puzzle, stops the machine, resets it and sees the job through', async () => {
  await hasPicture('#camera');
  await page.getByLabel('Puzzle size').selectOption('6x6dn');
  await press('Deal and solve');
  await shows('#story', /Making \d+ taps/);
  await press('Stop');
  await shows('#rig-state', /stopped/);
  expect(await page.getByRole('button', { name: 'Deal and solve' }).isDisabled()).toBe(true);

  await press('Reset');
  await press('Resume');
  await shows('#job-state', /Solved with \d+ taps/);
  expect(await page.getByLabel('Taps made').evaluate((bar) => bar.value)).toBe(1);
});

test('an uploaded photo gets its answer, and a bad one its reason', async () => {
  const upload = (buffer) =>
    page.getByLabel('Upload a photo').setInputFiles({ name: 'p.jpg', mimeType: 'image/jpeg', buffer });
  await upload((await picturesOf()).photo);
  await shows('#photo-note', /8x8 unruly, solved/);
  await hasPicture('#answer');

  await upload(await blankPicture());
  await shows('#photo-note', /No puzzle grid/);
  expect(await page.locator('#answer').isVisible()).toBe(false);
});

test('the page fits a phone, and says so when the lab is gone', async () => {
  await page.setViewportSize({ width: 360, height: 700 });
  expect(await page.locator('html').evaluate((html) => html.scrollWidth)).toBe(360);
  await lab.close();
  await shows('#alert', /cannot be reached/);
});

test('on a manual rig the page says what to tap, rings it, and moves on once it is tapped', async () => {
  await lab.close();
  lab = await startPrivateLab(['--sim-firmware=none', '--sim-missed-taps=0']);
  await page.setViewportSize({ width: 1200, height: 760 });
  await page.goto(lab.consoleUrl);
  await press('Deal and solve');
  await shows('#job-state', /^Tap row \d, column \d/);
  const first = await page.locator('#job-state').innerText();
  const { x, y, width, height } = await page.locator('#pointer circle').first().boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await shows('#story', /with 1 mark.*Tap row/s);
  await eventually(async () => expect(await page.locator('#job-state').innerText()).not.toBe(first));
  expect(await page.locator('#pointer').isVisible()).toBe(true);
});
