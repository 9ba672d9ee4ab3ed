import { expect, test } from 'vitest';
import { blankPicture } from '../support/photos.ts';
import { api, openConsole } from './page.ts';

const { page, press, shows, upload, hasPicture, tolerate, audit, fitsWidth } = await openConsole();
let job;

test('the monitor shows the services, and a job as it goes over the bus and into the log', async () => {
  await page.goto('/#monitor');
  await shows('.services', /planner\s+ready/);
  await shows('#bus-state', 'live');
  await page.getByLabel('Filter messages').fill('seen');
  ({ job } = await (await api('rigs/sim/jobs', { game: 'unruly', seed: 8, preset: '6x6dn' })).json());
  await shows('.rigs', new RegExp(`${job}\\s+solved`));

  await page.locator('.bus summary').first().click();
  await hasPicture('.bus img');
  await shows('#bus-state', 'held');
  expect(await page.locator('.bus .lines').innerText()).not.toContain('Found the solution');
  await page.getByRole('combobox', { name: 'Job' }).selectOption(job);
  await shows('.log .lines li:first-child', 'The job ended solved.');
});

test('the job is stepped through on a phone, downloaded, and looked into', async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto('/#history');
  await page.locator(`a[href="#history/${job}"]`).click();
  await shows('#step', 'Ended solved.');
  await page.getByLabel('Step', { exact: true }).press('Home');
  await shows('.picture', 'No picture had been taken yet.');
  await page
    .getByRole('button', { name: /Found the solution/ })
    .first()
    .click();
  await hasPicture('#key-frame');
  expect(await page.locator('.marks .spot').count()).toBeGreaterThan(20);
  await press('Previous step');
  await shows('#step', 'Saw 6x6 unruly with 0 marks');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download recording').click()]);
  expect(download.suggestedFilename()).toBe(`tablehand-${job}.zip`);
  await fitsWidth();
  await audit('job');

  await page.getByText('What vision saw').click();
  await shows('.attempt .notice', 'Read unruly 6x6:');
  await hasPicture('img[alt^="Classes"]');
});

test('an upload that cannot be read shows how far vision got, and one that is no picture says so', async () => {
  await page.goto('/#stages');
  await page.getByRole('combobox', { name: 'Read as' }).selectOption('');
  await upload(await blankPicture());
  await shows('main', /No grid was found.*No cells line up.*did not get this far.*As a Gomoku board.*No sticks/s);
  await fitsWidth();
  tolerate(/415/);
  await upload(Buffer.from('hello'));
  await shows('main', 'This is not a picture');
});
