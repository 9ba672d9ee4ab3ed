import { createServer, type Server } from 'node:http';
import { messageOf } from '../../../contracts/failure.ts';
import { startWorkers } from '../../runtime/workers.ts';
import type { SimulatorSettings } from '../settings.ts';
import type { Moment } from './scenery.ts';
import type shoot from './worker.ts';

/** Like a real webcam, it may serve a frame that is this old. The rig profile's `lagMs` must cover it. */
const FRAME_INTERVAL_MS = 120;

/** Serves `/snapshot.jpg`. Pictures are drawn only when someone asks. */
export function webcam(settings: SimulatorSettings, now: () => Promise<Moment>) {
  const painter = startWorkers<typeof shoot>(new URL('./worker.js', import.meta.url), 1);
  let frameNumber = 0;
  let latest: { at: number; jpeg: Promise<Uint8Array> } | undefined;

  function snapshot(): Promise<Uint8Array> {
    if (!latest || performance.now() - latest.at > FRAME_INTERVAL_MS) {
      const jpeg = now().then((moment) => painter.run({ settings, moment, frameNumber: frameNumber++ }));
      latest = { at: performance.now(), jpeg };
    }
    return latest.jpeg;
  }

  const server: Server = createServer((request, response) => {
    if (request.url?.split('?')[0] !== '/snapshot.jpg') return void response.writeHead(404).end('Try /snapshot.jpg\n');
    snapshot().then(
      (jpeg) => response.writeHead(200, { 'content-type': 'image/jpeg', 'cache-control': 'no-store' }).end(jpeg),
      (error: unknown) => response.writeHead(500).end(messageOf(error)),
    );
  });
  return { server, close: painter.close };
}
