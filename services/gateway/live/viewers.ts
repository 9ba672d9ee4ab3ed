import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { WebSocket } from '@fastify/websocket';
import type { Sight } from '../../../lib/http/serve.ts';

/** Enough to fill a link with a long round trip, and few enough that a slow one shows the present. */
const MAX_UNANSWERED = 3;
/** A viewer that takes nothing for this long is dropped, so that it does not keep the camera busy. */
const STALL_MS = 20_000;
const BOUNDARY = 'frame';

type Watch = (signal: AbortSignal) => AsyncIterable<Sight>;

/**
 * Pictures go as binary messages, and problems as JSON. A ping follows each, and its pong shows that it has arrived:
 * the system's own buffers would otherwise hold seconds of old pictures.
 */
export function showOnSocket(socket: WebSocket, watch: Watch): Promise<void> {
  let unanswered = 0;
  socket.on('pong', () => unanswered--);
  return show(socket, watch, {
    drop: () => socket.terminate(),
    async send(sight, signal) {
      await new Promise((written) => socket.send('jpeg' in sight ? sight.jpeg : JSON.stringify(sight), written));
      socket.ping();
      for (unanswered++; unanswered >= MAX_UNANSWERED;) await once(socket, 'pong', { signal });
    },
  });
}

/** MJPEG has no way to tell of a problem, so the picture stands still until the camera is back. */
export function showAsMjpeg(response: ServerResponse, watch: Watch): Promise<void> {
  response.writeHead(200, {
    'content-type': `multipart/x-mixed-replace; boundary=${BOUNDARY}`,
    'cache-control': 'no-store',
  });
  response.write(`--${BOUNDARY}\r\n`);
  return show(response, watch, {
    drop: () => response.destroy(),
    async send(sight, signal) {
      if ('error' in sight) return;
      response.write(`Content-Type: image/jpeg\r\nContent-Length: ${sight.jpeg.length}\r\n\r\n`);
      response.write(sight.jpeg);
      // A browser shows a part only once the next boundary has come.
      if (!response.write(`\r\n--${BOUNDARY}\r\n`)) await once(response, 'drain', { signal });
    },
  });
}

interface Viewer {
  /** Resolves once there is room for another. */
  send(sight: Sight, signal: AbortSignal): Promise<void>;
  drop: () => void;
}

async function show(connection: NodeJS.EventEmitter, watch: Watch, viewer: Viewer): Promise<void> {
  const watching = new AbortController();
  connection.once('close', () => watching.abort());
  try {
    for await (const sight of watch(watching.signal)) {
      watching.signal.throwIfAborted();
      const patience = setTimeout(viewer.drop, STALL_MS);
      await viewer.send(sight, watching.signal).finally(() => clearTimeout(patience));
    }
  } catch {
    viewer.drop(); // It has left, or its connection has failed.
  }
}
