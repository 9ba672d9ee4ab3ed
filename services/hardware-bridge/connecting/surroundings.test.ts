import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Surroundings } from './surroundings.ts';

test("ports and webcams are listed by their lasting names, without a Pi's codecs", async () => {
  const root = mkdtempSync(join(tmpdir(), 'tablehand-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const place = (path) => (mkdirSync(dirname(join(root, path)), { recursive: true }), join(root, path));
  for (const name of ['ttyUSB0', 'ttyACM0', 'tty1', 'video0', 'video1', 'video10'])
    writeFileSync(place(`dev/${name}`), '');
  symlinkSync('../../ttyUSB0', place('dev/serial/by-id/usb-1a86_USB_Serial-if00-port0'));
  for (const [device, name, index] of [
    ['video0', 'C270 HD WEBCAM', 0],
    ['video1', 'C270 HD WEBCAM', 1],
    ['video10', 'bcm2835-codec-decode', 0],
  ]) {
    writeFileSync(place(`sys/${device}/name`), `${name}\n`);
    writeFileSync(place(`sys/${device}/index`), `${index}\n`);
  }

  const here = new Surroundings({ devicesDir: join(root, 'dev') }, join(root, 'sys'));
  expect(here.ports()).toMatchObject([
    { value: join(root, 'dev/ttyACM0'), label: '/dev/ttyACM0' },
    { value: join(root, 'dev/serial/by-id/usb-1a86_USB_Serial-if00-port0'), label: '1a86 USB Serial (/dev/ttyUSB0)' },
    { value: 'localhost' },
    { value: 'none' },
  ]);
  expect((await here.cameras()).filter(({ value }) => value.startsWith('/'))).toEqual([
    { value: join(root, 'dev/video0'), label: 'C270 HD WEBCAM (/dev/video0)' },
  ]);
});

test.each([
  ['/dev/ttyUSB0', '/host/dev/ttyUSB0'],
  ['/host/dev/ttyUSB0', '/host/dev/ttyUSB0'],
  ['localhost:5000', 'outside:5000'],
  ['http://me:p@ss/w@127.0.0.1/webcam/?action=snapshot', 'http://me:p@ss/w@outside/webcam/?action=snapshot'],
  ['tcp://[::1]:23', 'tcp://outside:23'],
  ['http://localhost.example/localhost', 'http://localhost.example/localhost'],
])("in a container, the host's %s is %s", (typed, reached) => {
  expect(new Surroundings({ devicesDir: '/host/dev', hostAlias: 'outside' }).reach(typed)).toBe(reached);
  expect(new Surroundings({ devicesDir: '/dev' }).reach(typed)).toBe(typed);
});
