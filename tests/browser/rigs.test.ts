import { writeFile } from 'node:fs/promises';
import sharp from 'sharp';
import { expect, inject, onTestFinished, test } from 'vitest';
import { eventually, plainSubscriber } from '../support/broker.ts';
import { picturesOf } from '../support/photos.ts';
import { api, lab, openConsole } from './page.ts';
import { addRig } from './processes.ts';

const { page, press, shows, hasPicture, audit } = await openConsole({ permissions: ['camera'] });

async function visit(rig) {
  await page.goto('about:blank');
  await page.goto('/#puzzles');
  await page.getByLabel('Rig', { exact: true }).selectOption(rig);
  await shows('#rig-state', `${rig}:`);
}

test('Stop halts a machine in mid-motion, and after a reset its job goes on', async () => {
  await addRig('slow', 'simulator-still-bed', ['--sim-speed=1']);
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

  await press('Reset');
  await press('Resume');
  await shows('#job-state', /Playing: [2-9] of/);
  expect(await page.locator('.camera .stop-on-path').count()).toBeGreaterThan(5);
});

test('on a manual rig the page says what to tap, rings it, and moves on once it is tapped', async () => {
  await addRig('table', 'manual', ['--sim-firmware=none', '--sim-missed-taps=0']);
  await visit('table');
  await press('Deal and solve');
  await shows('#job-state', /^Tap row \d, column \d/);
  const first = await page.locator('#job-state').innerText();
  await hasPicture('#camera');
  const { x, y, width, height } = await page.locator('.camera .ring circle').first().boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await shows('#story', /with 1 mark.*Tap row/s);
  await eventually(async () => expect(await page.locator('#job-state').innerText()).not.toBe(first));
});

test("the browser's own camera serves a manual rig", async () => {
  const { screenshot } = await picturesOf();
  await writeFile(
    inject('webcamFile'),
    await sharp(screenshot).resize(640, 480, { fit: 'contain', background: 'white' }).jpeg().toBuffer(),
  );
  await addRig('webcam', 'browser');
  await visit('webcam');
  await shows('.camera', /No browser is sending/);
  await audit('no camera');

  await press('Use this camera');
  await hasPicture('#camera');
  await press('Solve what is on the table');
  await shows('#story', /Saw 8x8 unruly.*Tap row/s);
  expect((await api('rigs/webcam/camera', { not: 'a picture' })).status).toBe(415);
  await press('Pause');
  await press('Turn the camera off');
  await shows('.camera', /No browser is sending/);
});
