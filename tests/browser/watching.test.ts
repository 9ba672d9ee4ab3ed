import { expect, test } from 'vitest';
import { eventually } from '../support/broker.ts';
import { blankPicture } from '../support/photos.ts';
import { webhookReceiver } from '../support/webhook-receiver.ts';
import { api, openConsole } from './page.ts';

const { page, press, shows, upload, hasPicture, tolerate, audit, fitsWidth, fitsFingers } = await openConsole();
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

test('Monitor and History keep their filters on Back and on a reload', async () => {
  const valueOf = (name) => page.getByRole('combobox', { name }).inputValue();
  await page.getByRole('link', { name: 'History', exact: true }).click();
  await page.getByRole('combobox', { name: 'Result' }).selectOption('finished');
  await page.locator(`a[href="#history/${job}"]`).click();
  await shows('#step', 'Ended solved.');
  await page.goBack();
  expect(await valueOf('Result')).toBe('finished');
  await page.goBack();
  await page.reload();
  expect([await valueOf(/^Job/), await page.getByLabel('Filter messages').inputValue()]).toEqual([job, 'seen']);
});

test('a fault shows on every page until it is mended', async () => {
  const status = await (await api('status')).json();
  const faults = [
    { part: 'camera', rig: 'sim', message: 'The camera gave no picture (it has been unplugged; plug it in).' },
    { part: 'gantry', rig: 'other', message: 'The gantry does not answer.' },
  ];
  await page.route('**/api/status', (route) => route.fulfill({ json: { ...status, faults } }));
  await shows('#faults', /^Rig sim cannot see.*plug it in\)\.$/);
  await shows('.faults', /Rig sim cannot see.*Rig other cannot move/s);
  await audit('faults');
  await page.unrouteAll();
  await eventually(async () => expect(await page.locator('header').innerText()).not.toContain('cannot see'));
});

test('a webhook is set, tried and removed, and its secret is not shown again', async () => {
  const receiver = await webhookReceiver();
  await page.getByLabel('Address').fill(`${receiver.url}/hush`);
  await page.getByLabel('waits').uncheck();
  await audit('webhook');
  await press('Set the webhook');
  await press('Send a test');
  await shows('.webhook', 'is told when a job ends or pauses. The last message arrived.');
  expect([receiver.heard[0].url, await page.content()]).toEqual(['/hush', expect.not.stringContaining('hush')]);
  await press('Remove');
  await shows('.webhook', 'No webhook is set.');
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
  await fitsFingers();
  await audit('job');

  await page.getByText('What vision saw').click();
  await shows('.attempt .notice', 'Read unruly 6x6:');
  await hasPicture('img[alt^="Classes"]');
  await page.goBack();
  await shows('#step', 'Saw 6x6 unruly with 0 marks');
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
