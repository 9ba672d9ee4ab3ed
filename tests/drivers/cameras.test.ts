import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createRawServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import sharp from 'sharp';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { cameraAt } from '../../contracts/rig/cameras.ts';
import { listen } from '../../lib/service/listen.ts';
import { findProgram } from '../../lib/system/programs.ts';
import { sleep } from '../../lib/work/waiting.ts';
import { hasPiCamera, usbSource } from '../../services/hardware-bridge/cameras/local.ts';
import { rtspSource } from '../../services/hardware-bridge/cameras/rtsp.ts';
import { urlSource } from '../../services/hardware-bridge/cameras/url.ts';
import {
  digestChallenge,
  isRightDigest,
  open,
  partFor,
  PASSWORD,
  pictureOf,
  rtspCamera,
  serve,
  widthOf,
} from '../support/cameras.ts';

const scratch = mkdtempSync(join(tmpdir(), 'tablehand-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const [OLD, NEW] = await Promise.all([10, 20].map(pictureOf));
const STREAM = { 'content-type': 'multipart/x-mixed-replace; boundary=cut' };

/** As a Logitech webcam sends it: no Huffman tables, and padding before and after its markers. */
const PADDED = await (async () => {
  const noise = { type: 'gaussian', mean: 128, sigma: 30 };
  const create = { width: 1280, height: 64, channels: 3, background: 'tan', noise };
  const jpeg = await sharp({ create }).jpeg({ optimiseCoding: false }).toBuffer();
  const [tables, scan] = [0xc4, 0xda].map((marker) => jpeg.indexOf(Buffer.from([0xff, marker])));
  const padding = Buffer.alloc(40);
  return Buffer.concat([
    jpeg.subarray(0, tables),
    padding,
    jpeg.subarray(scan, -2),
    padding,
    jpeg.subarray(-2),
    padding,
  ]);
})();

async function pour(target, part, isOn = () => true) {
  for (; isOn() && !target.destroyed; await sleep(20)) target.write(part());
  target.end();
}

const cameraOn = async (context, server, login = '') =>
  open(context, cameraAt(`${login}${await serve(context, server)}/a?b=c`, 0));

describe.concurrent('a camera on the network', () => {
  test.for(['snapshot', 'mjpeg'])(
    'that lags never hands out a picture from before the request: %s',
    async (driver, context) => {
      let changedAt = Infinity;
      const delayed = () => (performance.now() - 250 > changedAt ? NEW : OLD);
      const server = createServer((_, response) =>
        driver === 'snapshot'
          ? response.end(delayed())
          : pour(response.writeHead(200, STREAM), () => partFor(delayed())),
      );
      const camera = open(context, { driver, url: `http://${await serve(context, server)}/`, lagMs: 300 });
      expect(await widthOf(camera.capture())).toBe(10);
      changedAt = performance.now();
      expect(await Promise.all([camera.preview(), camera.capture()].map(widthOf))).toEqual([expect.any(Number), 20]);
    },
  );

  test.for([
    ['a snapshot whose headers end in a bare LF', 'HTTP/1.1 200 OK\nContent-Type: image/jpeg\n\n'],
    ['a snapshot with mixed line ends, and no status text', `HTTP/1.0 200\r\nContent-Length: ${NEW.length} \n\r\n`],
    ['a snapshot with a control character in a header', 'HTTP/1.1 200 OK\r\nServer: cam\x01\r\n\r\n'],
    [
      'a stream with bare LFs',
      'HTTP/1.0 200 OK\nContent-Type: multipart/x-mixed-replace;boundary=cut\n\n',
      { eol: '\n' },
    ],
    [
      'a stream with no lengths, and another boundary than it names',
      'HTTP/1.0 200 OK\r\nContent-Type: Multipart/x-mixed-replace;boundary=--a\r\n\r\n',
      { withLength: false, boundary: 'b' },
    ],
  ])('may send %s', async ([, head, looseness], context) => {
    const server = createRawServer((socket) =>
      socket
        .on('error', () => {})
        .once('data', () => {
          socket.write(head);
          return looseness ? pour(socket, () => partFor(NEW, looseness)) : socket.end(NEW);
        }),
    );
    expect(await (await cameraOn(context, server)).capture()).toEqual(NEW);
  });

  test('is not cut at the end of a thumbnail', async (context) => {
    const segment = Buffer.concat([Buffer.from([0xff, 0xe1, (OLD.length + 2) >> 8, (OLD.length + 2) & 255]), OLD]);
    const jpeg = Buffer.concat([NEW.subarray(0, 2), segment, NEW.subarray(2)]);
    const server = createServer((_, response) => pour(response.writeHead(200, STREAM), () => partFor(jpeg)));
    expect(await (await cameraOn(context, server)).capture()).toEqual(jpeg);
  });

  test.for(['snapshot', 'stream'])('may pad its JPEGs, as a Logitech does: %s', async (kind, context) => {
    await expect(sharp(PADDED).stats()).rejects.toThrow(/failOn|extraneous bytes/);
    const server = createServer((_, response) =>
      kind === 'snapshot' ? response.end(PADDED) : pour(response.writeHead(200, STREAM), () => partFor(PADDED)),
    );
    expect(await widthOf((await cameraOn(context, server)).preview())).toBe(960);
  });

  const isRightBasic = (header) => header === `Basic ${Buffer.from(`me:${PASSWORD}`).toString('base64')}`;
  test.for([
    ['Basic', 401, 'Basic realm="cam"'],
    ['Basic, though it does not ask for it', 403, []],
    ['Digest', 401, digestChallenge(', qop="auth,auth-int", opaque="x"')],
    ['Digest in its oldest form', 401, digestChallenge()],
    [
      'Digest with SHA-256, in place of Basic',
      401,
      ['Basic realm="cam"', digestChallenge(', qop="auth", algorithm=sha-256')],
    ],
  ])('gets a password of any characters by %s', async ([kind, status, challenge], context) => {
    const heard = [];
    const server = createServer(({ url, headers: { authorization } }, response) => {
      heard.push(authorization?.split(' ')[0]);
      const isRight = kind.startsWith('Basic') ? isRightBasic(authorization) : isRightDigest(authorization, 'GET');
      if (isRight && url === '/a?b=c') return response.end(NEW);
      response.writeHead(status, { 'www-authenticate': challenge }).end();
    });
    const place = await serve(context, server);
    expect(await open(context, cameraAt(`me:${PASSWORD}@${place}/a?b=c`, 0)).capture()).toEqual(NEW);
    expect(heard).toEqual([undefined, /\w+/.exec(kind)[0]]);
    await expect(open(context, cameraAt(`me:wrong@${place}/pwd=wrong?pwd=wrong`, 0)).capture()).rejects.toThrow(
      `The camera at http://${place} gave no picture (it needs another user or password; write user:password@ before its host).`,
    );
  });

  test('is followed to another host, which is not given the password', async (context) => {
    const heard = [];
    const other = createServer(
      ({ headers }, response) => (heard.push(headers.authorization), response.writeHead(401).end()),
    );
    const location = `http://${(await serve(context, other)).replace('127.0.0.1', 'localhost')}/`;
    const server = createServer((_, response) => response.writeHead(302, { location }).end());
    await expect((await cameraOn(context, server, 'me:secret@')).capture()).rejects.toThrow('another user or password');
    expect(heard).toEqual([undefined]);
  });

  test.for([
    [404, 'check the end of the address'],
    [503, 'its server has no camera'],
    [200, 'not of its page'],
  ])('that answers %d with a page gets a remedy', async ([status, remedy], context) => {
    const server = createServer((_, response) => response.writeHead(status).end('<html>'));
    await expect((await cameraOn(context, server)).capture()).rejects.toThrow(remedy);
  });

  test('whose stream ends is a fault, and is opened again for the next picture', async (context) => {
    let isOn = false;
    const server = createServer((_, response) =>
      pour(
        response.writeHead(200, STREAM),
        () => partFor(NEW),
        () => isOn,
      ),
    );
    const camera = await cameraOn(context, server);
    await expect(camera.capture()).rejects.toThrow('gave no picture (its stream ended).');
    isOn = true;
    expect(await widthOf(camera.capture())).toBe(20);
  });

  test('may speak RTSP, whose password is on no command line and in no error', async (context) => {
    const place = await serve(context, await rtspCamera(context));
    expect(await widthOf(open(context, cameraAt(`rtsp://me:${PASSWORD}@${place}/it's`, 0)).capture())).toBe(64);
    const commandOf = (pid) =>
      Promise.resolve()
        .then(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8'))
        .catch(() => '');
    const commands = await Promise.all(readdirSync('/proc').map(commandOf));
    expect(commands.filter((command) => command.includes('concat')).join()).toMatch(/^(?!.*s3cret).*ffmpeg/s);
    await expect(open(context, cameraAt(`rtsp://me:wrong@${place}/pwd=wrong`, 0)).capture()).rejects.toThrow(
      `The camera at rtsp://${place} gave no picture (it needs another user or password; write user:password@ before its host).`,
    );
  });
});

test('a folder waits for a whole new file, or replays what it holds', async (context) => {
  const path = mkdtempSync(join(scratch, 'folder-'));
  writeFileSync(join(path, '2.jpg'), OLD);
  writeFileSync(join(path, 'notes.txt'), 'no picture');
  await sleep(20);
  const waiting = widthOf(open(context, { driver: 'folder', path, replay: false }).capture());
  await sleep(200);
  writeFileSync(join(path, '10.jpg'), NEW.subarray(0, -8));
  await sleep(300);
  writeFileSync(join(path, '10.jpg'), NEW);
  expect(await waiting).toBe(20);

  const replay = open(context, { driver: 'folder', path, replay: true });
  for (const width of [10, 20, 20]) expect(await widthOf(replay.capture())).toBe(width);
  await expect(open(context, { driver: 'folder', path: join(path, 'none') }).capture()).rejects.toMatchObject({
    code: 'camera-fault',
  });
});

function install(context, name, script) {
  writeFileSync(join(scratch, 'frame'), PADDED);
  writeFileSync(
    join(scratch, name),
    `#!/bin/bash\nfilm() { while cat "${scratch}/frame"; do sleep 0.05; done; }\n${script}`,
  );
  chmodSync(join(scratch, name), 0o755);
  vi.stubEnv('PATH', scratch + delimiter + process.env.PATH);
  context.onTestFinished(() => void (vi.unstubAllEnvs(), rmSync(join(scratch, name))));
}

test('a USB camera with padded JPEGs is read by ffmpeg, here from a pipe in place of the device', async (context) => {
  const device = '-fflags nobuffer -f v4l2 -input_format mjpeg -video_size 1280x720 -i /dev/video7';
  const script = `all="$*"; exec ${findProgram('ffmpeg')} \${all/"${device}"/-probesize 32 -f mjpeg -i pipe:0} < <(film)`;
  install(context, 'ffmpeg', script);
  expect(await widthOf(open(context, cameraAt('/dev/video7', 0)).preview())).toBe(960);
  await expect(open(context, cameraAt(`${scratch}/video8`, 0)).capture()).rejects.toThrow(
    'there is no such camera; plug it in',
  );
});

test("ffmpeg's complaints become a remedy, whether they are known or not", async (context) => {
  writeFileSync(join(scratch, 'video9'), '');
  const capture = () => open(context, cameraAt(`${scratch}/video9`, 0)).capture();
  await expect(capture()).rejects.toThrow('(that is no camera; try');
  install(context, 'ffmpeg', "echo '[mjpeg @ 0x55] overread 8' >&2; exit 1");
  await expect(capture()).rejects.toThrow(/\(what it sends cannot be read as pictures; [a-z ]+\)\.$/);
});

test('the Pi camera is read through rpicam-vid, here a stand-in, whose complaint gets a remedy', async (context) => {
  const script = `case "$*" in
    --list-cameras) printf 'Available cameras\\n---\\n0 : imx708 [4608x2592]\\n';;
    *"--codec mjpeg"*"--width 1280 --height 720 --output -") film;;
    *) echo 'ERROR: *** failed to acquire camera /base/imx708 ***' >&2; exit 255;;
  esac`;
  install(context, 'rpicam-vid', script);
  expect([await hasPiCamera(), await widthOf(open(context, cameraAt('pi', 0)).capture())]).toEqual([true, 1280]);
  await expect(open(context, { driver: 'pi', size: '640x480', lagMs: 0 }).capture()).rejects.toThrow(
    'another program has it',
  );
});

describe.concurrent('an idle camera is checked on, with no picture decoded:', () => {
  const servers = {
    snapshot: () => createServer((_, response) => response.end(NEW)),
    stream: () => createServer((_, response) => response.writeHead(200, STREAM).write(partFor(NEW))),
    rtsp: () => createRawServer((socket) => socket.on('error', () => {})),
  };
  test.for(Object.keys(servers))('%s', async (kind, context) => {
    const server = servers[kind]();
    const { port, close } = await listen(server, '127.0.0.1', 0);
    const source =
      kind === 'rtsp' ? rtspSource(`rtsp://127.0.0.1:${port}`, 0) : urlSource(`http://127.0.0.1:${port}`, 0);
    context.onTestFinished(source.close);
    await source.check().finally(close);
    await expect(source.check()).rejects.toThrow('nothing listens there');
  });

  test('usb', async () => {
    const device = join(scratch, 'video9');
    const source = usbSource({ device, size: '640x480', format: 'mjpeg', lagMs: 0 });
    writeFileSync(device, '');
    await source.check();
    rmSync(device);
    await expect(source.check()).rejects.toThrow('plug it in');
  });
});
