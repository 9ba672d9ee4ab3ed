import { createServer, type Server, type ServerResponse } from 'node:http';
import { messageOf } from '../../../contracts/messages/failure.ts';
import type { Moment } from '../../../lib/simulation/camera/shoot.ts';
import type { SimulatorSettings } from '../../../lib/simulation/settings.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { startWorkers } from '../../../lib/work/workers.ts';
import type shoot from './worker.ts';

/** Like a real webcam, it may serve a frame that is this old. The rig profile's `lagMs` must cover it. */
const FRAME_INTERVAL_MS = 50;
/** Its stream is drained all the time, watched or not, so it is slower. */
const STREAM_PAUSE_MS = 120;
/** And a picture of the stream may take this much longer to arrive. */
const MAX_STREAM_DELAY_MS = 680;

/** Serves `/snapshot.jpg` and `/stream.mjpg`. Pictures are drawn only when someone asks. */
export function webcam(settings: SimulatorSettings, now: () => Promise<Moment>) {
  const painter = startWorkers<typeof shoot>(new URL('./worker.js', import.meta.url), 1);
  let latest: { at: number; jpeg: Promise<Uint8Array> } | undefined;

  function snapshot(): Promise<Uint8Array> {
    if (!latest || performance.now() - latest.at > FRAME_INTERVAL_MS) {
      const jpeg = now().then((moment) => painter.run({ settings, moment }));
      latest = { at: performance.now(), jpeg };
    }
    return latest.jpeg;
  }

  async function stream(response: ServerResponse): Promise<void> {
    response.writeHead(200, { 'content-type': 'multipart/x-mixed-replace; boundary=frame' });
    while (!response.destroyed) {
      const takenAt = performance.now();
      const jpeg = await snapshot();
      // A picture that took long to draw is older than the profile's lag allows for.
      const isCurrent = performance.now() - takenAt < MAX_STREAM_DELAY_MS && !response.writableNeedDrain;
      const headers = `--frame\r\nContent-Type: image/jpeg\r\nContent-Length: ${jpeg.length}\r\n\r\n`;
      if (isCurrent) response.write(Buffer.concat([Buffer.from(headers), jpeg, Buffer.from('\r\n')]));
      await sleep(STREAM_PAUSE_MS);
    }
  }

  const server: Server = createServer((request, response) => {
    const path = request.url?.split('?')[0];
    if (path !== '/snapshot.jpg' && path !== '/stream.mjpg')
      return void response.writeHead(404).end('Try /snapshot.jpg or /stream.mjpg\n');
    // RFC 7240: the bridge only wants to know that the camera is there.
    if (request.headers.prefer === 'return=minimal') return void response.writeHead(204).end();
    if (path === '/stream.mjpg') return void stream(response).catch(() => response.destroy());
    snapshot().then(
      (jpeg) => response.writeHead(200, { 'content-type': 'image/jpeg', 'cache-control': 'no-store' }).end(jpeg),
      (error: unknown) => response.writeHead(500).end(messageOf(error)),
    );
  });
  return { server, close: painter.close };
}
