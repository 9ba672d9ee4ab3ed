import { EventEmitter, once } from 'node:events';
import { sleep } from '../../../lib/work/waiting.ts';
import type { Part } from './multipart.ts';
import { PICTURE_DEADLINE_MS, type Source } from './source.ts';

/** Once opened, a stream is drained without pause: what waits in a buffer grows old unseen. */
export function streamSource(
  open: (signal: AbortSignal) => AsyncIterable<Part>,
  lagMs: number,
): Source & { close: () => void } {
  const parts = new EventEmitter<{ part: [Part]; error: [unknown] }>().setMaxListeners(0).on('error', () => undefined);
  let connection: AbortController | undefined;

  async function drain(own: AbortController): Promise<void> {
    try {
      for await (const part of open(own.signal)) parts.emit('part', part);
      throw new Error('its stream ended');
    } catch (error) {
      own.abort();
      if (connection !== own) return;
      connection = undefined;
      parts.emit('error', error);
    }
  }

  function close(): void {
    connection?.abort();
    connection = undefined;
  }

  async function firstSince(time: number): Promise<Buffer> {
    if (!connection) void drain((connection = new AbortController()));
    const signal = AbortSignal.timeout(PICTURE_DEADLINE_MS);
    try {
      for (;;) {
        const [{ jpeg, beganAt }] = (await once(parts, 'part', { signal })) as [Part];
        if (beganAt >= time) return jpeg;
      }
    } catch (error) {
      if (!signal.aborted) throw error;
      close();
      throw new Error('its stream has stalled'); // oxlint-disable-line preserve-caught-error
    }
  }

  return {
    async fresh() {
      // The wait also lets what had piled up behind a busy process be read, and thrown away.
      await Promise.all([sleep(lagMs), firstSince(0)]);
      return firstSince(performance.now());
    },
    recent: () => firstSince(0),
    close,
  };
}
