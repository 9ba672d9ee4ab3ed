import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reachableWebcams } from './webcams.ts';

const OCTOPI = { snapshot: 'http://127.0.0.1:8080/?action=snapshot', stream: '/webcam/?action=stream' };
const CROWSNEST = { snapshot: '/webcam/?action=snapshot', stream: '/webcam/webrtc' };

test.each([
  ['OctoPi from another computer', OCTOPI, 'http://octopi.test', 'snapshot http://octopi.test/webcam/?action=snapshot'],
  ['OctoPi by its own port', OCTOPI, 'http://octopi.test:5000', 'snapshot http://octopi.test/webcam/?action=snapshot'],
  ['OctoPi from the Pi itself', OCTOPI, 'http://localhost:5000', `snapshot ${OCTOPI.snapshot}`],
  [
    "Crowsnest by Moonraker's port",
    CROWSNEST,
    'http://voron.test:7125',
    'snapshot http://voron.test/webcam/?action=snapshot',
  ],
  [
    'a path behind a password',
    CROWSNEST,
    'https://me:pw@voron.test',
    'snapshot https://me:pw@voron.test/webcam/?action=snapshot',
  ],
  [
    'another computer, which gets no password',
    { snapshot: 'http://cam.test/a.jpg' },
    'http://me:pw@pi.test',
    'snapshot http://cam.test/a.jpg',
  ],
  [
    'a port of the same computer',
    { snapshot: 'http://localhost:8081/a.jpg' },
    'http://pi.test',
    'snapshot http://pi.test:8081/a.jpg',
  ],
  ['a stream alone', { snapshot: '', stream: '/video' }, 'http://pi.test', 'mjpeg http://pi.test/video'],
  ['WebRTC alone', { stream: '/webcam/webrtc' }, 'http://pi.test', ''],
  ['a file', { snapshot: 'file:///picture.jpg' }, 'http://pi.test', ''],
])('%s', (_, webcam, host, expected) => {
  const found = reachableWebcams([{ name: 'bed', ...webcam }], host);
  expect(found.map(({ driver, url }) => `${driver} ${url}`).join()).toBe(expected);
});

test("whatever the settings hold, a webcam is an HTTP address, and only the server's own gets its password", () => {
  const setting = fc.oneof(
    fc.string(),
    fc.webUrl(),
    fc.webPath(),
    fc.domain().map((name) => `//${name}/a`),
  );
  fc.assert(
    fc.property(setting, setting, (snapshot, stream) => {
      for (const { url } of reachableWebcams([{ name: 'bed', snapshot, stream }], 'http://me:sw0rdfish@pi.test')) {
        expect(url).toMatch(/^https?:\/\//);
        if (url.includes('sw0rdfish')) expect(new URL(url).host).toBe('pi.test');
      }
    }),
  );
});
