import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../lib/service/listen.ts';
import { sleep } from '../lib/work/waiting.ts';
import { openCamera } from '../services/hardware-bridge/cameras/camera.ts';
import { partsOf } from '../services/hardware-bridge/cameras/multipart.ts';

const scratch = mkdtempSync(join(tmpdir(), 'tablehand-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** A picture's width tells which it is. */
const pictureOf = (width) =>
  sharp({ create: { width, height: 8, channels: 3, background: 'tan' } })
    .jpeg()
    .toBuffer();
const widthOf = async (picture) => (await sharp(await picture).metadata()).width;
const [OLD, NEW] = await Promise.all([10, 20].map(pictureOf));

const partFor = (jpeg, withLength = true) =>
  Buffer.concat([
    Buffer.from(`--cut\r\nContent-Type: image/jpeg\r\n${withLength ? `Content-Length: ${jpeg.length}\r\n` : ''}\r\n`),
    jpeg,
    Buffer.from('\r\n'),
  ]);

function open(settings) {
  const camera = openCamera(settings);
  onTestFinished(camera.close);
  return camera;
}

async function serve(handler) {
  const { port, close } = await listen(createServer(handler), '127.0.0.1', 0);
  onTestFinished(close);
  return `http://127.0.0.1:${port}/`;
}

test('a stream is split alike however it is cut up, and not at the end of a thumbnail', async () => {
  const withThumbnail = Buffer.concat([NEW.subarray(0, 20), OLD, NEW.subarray(20)]);
  const pictures = fc.array(fc.constantFrom(OLD, NEW, withThumbnail), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(
      pictures,
      fc.boolean(),
      fc.integer({ min: 1, max: 700 }),
      fc.constantFrom('cut', '--cut'),
      async (sent, withLength, size, boundary) => {
        const bytes = Buffer.concat([...sent.map((jpeg) => partFor(jpeg, withLength)), Buffer.from('--cut--')]);
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
          bytes.subarray(at * size, (at + 1) * size),
        );
        const received = [];
        for await (const { jpeg } of partsOf(chunks, boundary)) received.push(jpeg.toString('hex'));
        expect(received).toEqual(sent.map((jpeg) => jpeg.toString('hex')));
      },
    ),
  );
});

test.each(['snapshot', 'mjpeg'])(
  'a %s camera that lags never hands out a picture from before the request',
  async (driver) => {
    let changedAt = Infinity;
    const delayed = () => (performance.now() - 250 > changedAt ? NEW : OLD);
    const url = await serve(async (_request, response) => {
      if (driver === 'snapshot') return response.end(delayed());
      response.writeHead(200, { 'content-type': 'multipart/x-mixed-replace;boundary="cut"' });
      for (; !response.destroyed; await sleep(20)) response.write(partFor(delayed()));
    });
    const camera = open({ driver, url, lagMs: 300 });
    expect(await widthOf(camera.capture())).toBe(10);
    changedAt = performance.now();
    expect(await Promise.all([camera.preview(), camera.capture()].map(widthOf))).toEqual([expect.any(Number), 20]);
  },
);

test('a stream that ends is a fault that hides the password, and is opened again for the next picture', async () => {
  let isBroken = true;
  const url = await serve(async (request, response) => {
    expect(request.headers.authorization).toBe(`Basic ${btoa('me:secret')}`);
    response.writeHead(200, { 'content-type': 'multipart/x-mixed-replace; boundary=cut' });
    for (; !isBroken && !response.destroyed; await sleep(20)) response.write(partFor(NEW));
    response.end();
  });
  const camera = open({ driver: 'mjpeg', url: url.replace('//', '//me:secret@'), lagMs: 0 });
  await expect(camera.capture()).rejects.toThrow(`The camera at ${url} gave no picture (its stream ended).`);
  isBroken = false;
  expect(await widthOf(camera.capture())).toBe(20);
});

test('a folder waits for a whole new file, or replays what it holds', async () => {
  const path = mkdtempSync(join(scratch, 'folder-'));
  writeFileSync(join(path, '2.jpg'), OLD);
  writeFileSync(join(path, 'notes.txt'), 'no picture');
  await sleep(20);
  const waiting = widthOf(open({ driver: 'folder', path, replay: false }).capture());
  await sleep(200);
  writeFileSync(join(path, '10.jpg'), NEW.subarray(0, -8));
  await sleep(300);
  writeFileSync(join(path, '10.jpg'), NEW);
  expect(await waiting).toBe(20);

  const replay = open({ driver: 'folder', path, replay: true });
  for (const width of [10, 20, 20]) expect(await widthOf(replay.capture())).toBe(width);
  await expect(open({ driver: 'folder', path: join(path, 'none') }).capture()).rejects.toMatchObject({
    code: 'camera-fault',
  });
});

test('a USB camera is read through ffmpeg, here a stand-in, whose complaint is passed on', async () => {
  writeFileSync(join(scratch, 'part'), partFor(NEW));
  writeFileSync(
    join(scratch, 'ffmpeg'),
    `#!/bin/sh
    case "$*" in *"-f v4l2 -input_format mjpeg -video_size 640x480 -i /dev/video7 "*) ;; *) echo "No such device" >&2; exit 1;; esac
    while cat "${scratch}/part"; do sleep 0.05; done`,
  );
  chmodSync(join(scratch, 'ffmpeg'), 0o755);
  vi.stubEnv('PATH', scratch + delimiter + process.env.PATH);
  onTestFinished(() => vi.unstubAllEnvs());
  const usb = (device) => open({ driver: 'usb', device, size: '640x480', format: 'mjpeg', lagMs: 0 }).capture();
  expect(await widthOf(usb('/dev/video7'))).toBe(20);
  await expect(usb('/dev/video8')).rejects.toThrow('The camera at /dev/video8 gave no picture (No such device).');
});
