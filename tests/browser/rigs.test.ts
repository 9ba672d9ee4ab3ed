import { writeFile } from 'node:fs/promises';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { BLOT, blottedSolo } from '../../games/puzzles/tests/browser/blotted.ts';
import { eventually, plainSubscriber } from '../support/broker.ts';
import { api, lab, openConsole, setSpeed } from './page.ts';
import { addRig } from './processes.ts';

const { page, press, shows, hasPicture, audit } = await openConsole({ permissions: ['camera'] });

const SMALL = ['--sim-missed-taps=0', '--sim-camera-resolution=640x480'];
let added = [];

beforeAll(async () => {
  added = await Promise.allSettled([
    // So slow that its first motion, a lift, lasts for seconds.
    addRig('slow', 'simulator-still-bed', ['--sim-speed=0.2', ...SMALL]),
    addRig('table', 'manual', ['--sim-firmware=none', ...SMALL]),
    addRig('webcam', 'browser'),
  ]);
  expect(added.filter(({ reason }) => reason)).toEqual([]);
  await eventually(async () => expect((await fetch(`${lab.consoleUrl}/healthz`)).ok).toBe(true));
});
afterAll(() => Promise.all(added.map(({ value: remove }) => remove?.())));

async function visit(rig) {
  await page.goto('/#puzzles');
  await page.getByLabel('Rig', { exact: true }).selectOption(rig);
  await shows('#rig-state', `${rig}:`);
}

test('Stop halts a machine in mid-motion, and its job can be resumed only after a reset', async () => {
  const motions = await plainSubscriber(lab.natsUrl, 'tablehand.event.slow.motion');
  onTestFinished(motions.close);
  await visit('slow');
  await press('Deal and solve');
  await shows('#rig-state', /playing/);
  await page.getByRole('button', { name: 'Stop' }).focus();
  await eventually(async () => expect((await (await api('rigs/slow/set-up')).json()).status.state).toBe('moving'));
  await page.keyboard.press('Enter');
  await shows('#rig-state', /stopped/);
  await shows('#job-state', /press Reset/);
  expect(motions.on(/motion/).at(-1).data).toMatchObject({ error: { code: 'stopped' } });
  expect(await page.getByRole('button', { name: 'Resume' }).isDisabled()).toBe(true);
  await audit('stopped');

  await setSpeed(1, 'slow');
  await press('Reset');
  await press('Resume');
  await shows('#rig-state', /playing/);
});

test('on a manual rig the page says what to tap, rings it, and moves on once it is tapped', async () => {
  await visit('table');
  await press('Deal and solve');
  await shows('#job-state', /^Tap row \d, column \d/);
  const first = await page.locator('#job-state').innerText();
  await hasPicture('#camera');
  const { x, y, width, height } = await page.locator('.camera .ring circle').first().boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await shows('#story', /with 1 mark.*Tap row/s);
  await eventually(async () => expect(await page.locator('#job-state').innerText()).not.toBe(first));
  await press('Pause');
});

// It has been homing meanwhile, at the speed of a real machine.
test('the job that was stopped goes on', async () => {
  await visit('slow');
  await shows('#job-state', /Playing: [1-9]\d* of/);
  await page.locator('.camera .stop-on-path').first().waitFor();
  await press('Pause');
});

test("the browser's own camera serves a manual rig, whose job asks about a blotted clue", async () => {
  await writeFile(
    inject('webcamFile'),
    await sharp(await blottedSolo())
      .resize(640, 480, { fit: 'contain', background: 'white' })
      .jpeg()
      .toBuffer(),
  );
  await visit('webcam');
  await shows('.camera', /No browser is sending/);

  await press('Use this camera');
  await hasPicture('#camera');
  await page.getByRole('radio', { name: 'Solo' }).check();
  await press('Solve what is on the table');
  await page.getByRole('group', { name: BLOT.place }).getByLabel('Something else').fill(BLOT.clue);
  await audit('doubt');
  await press('Correct and go on');
  await shows('#story', /Saw 6x6 solo.*Enter 3 in row 1/s);
  expect((await api('rigs/webcam/camera', { not: 'a picture' })).status).toBe(415);
  await press('Pause');
  await press('Turn the camera off');
  await shows('.camera', /No browser is sending/);
});
