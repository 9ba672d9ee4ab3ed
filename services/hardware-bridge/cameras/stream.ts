import { EventEmitter, once } from 'node:events';
import { sleep } from '../../../lib/work/waiting.ts';
import { PICTURE_DEADLINE_MS, type Source } from './source.ts';

export interface Picture {
  /** This one, or a later one. Most are never read. */
  jpeg: () => Promise<Buffer>;
  /** It began to arrive no earlier than this, by `performance.now`. */
  beganAt: number;
}

/** A stream that nobody has looked at for this long is closed, to spare a small computer. */
const IDLE_MS = 120_000;

/**
 * Once opened, a stream is drained without pause: what waits in a buffer grows old unseen. `knock` tells whether the
 * camera is there while the stream is closed. Without it, checks keep the stream open.
 */
export function streamSource(
  open: (signal: AbortSignal) => AsyncIterable<Picture>,
  lagMs: number,
  knock?: () => Promise<unknown>,
): Source {
  const arrivals = new EventEmitter<{ picture: [Picture]; error: [unknown] }>().setMaxListeners(0);
  arrivals.on('error', () => undefined);
  // It is closed just after a picture, so that no check is left waiting for one.
  const idle = setTimeout(() => (isIdle = true), IDLE_MS).unref();
  let isIdle = false;
  arrivals.on('picture', () => isIdle && close());
  let connection: AbortController | undefined;

  async function drain(own: AbortController): Promise<void> {
    try {
      for await (const picture of open(own.signal)) arrivals.emit('picture', picture);
      throw new Error('its stream ended');
    } catch (error) {
      own.abort();
      if (connection !== own) return;
      connection = undefined;
      arrivals.emit('error', error);
    }
  }

  function close(): void {
    connection?.abort();
    connection = undefined;
  }

  async function firstSince(time: number): Promise<Picture> {
    idle.refresh();
    isIdle = false;
    if (!connection) void drain((connection = new AbortController()));
    return awaitPicture(time);
  }

  async function awaitPicture(time: number): Promise<Picture> {
    const signal = AbortSignal.timeout(PICTURE_DEADLINE_MS);
    try {
      for (;;) {
        const [picture] = (await once(arrivals, 'picture', { signal })) as [Picture];
        if (picture.beganAt >= time) return picture;
      }
    } catch (error) {
      if (!signal.aborted) throw error;
      close();
      throw new Error('its stream has stalled'); // oxlint-disable-line preserve-caught-error
    }
  }

  return {
    async fresh() {
      const due = performance.now() + lagMs;
      // A stream that has just been opened begins with what its server had in store.
      if (!connection) await firstSince(-Infinity);
      await sleep(Math.max(0, due - performance.now()));
      return (await firstSince(performance.now())).jpeg();
    },
    recent: async () => (await firstSince(-Infinity)).jpeg(),
    check: knock && (() => (connection ? awaitPicture(-Infinity) : knock())),
    close,
  };
}
