import { EventEmitter, once } from 'node:events';
import { Failure, isFailure, problemOf } from '../../../contracts/messages/failure.ts';
import { liveView } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import type { Sight } from '../../../lib/http/serve.ts';
import { sleep } from '../../../lib/work/waiting.ts';

const RETRY_MS = 1000;

class Feed extends EventEmitter<{ sight: [] }> {
  viewers = 0;
  latest?: Sight;
}

/** Asks each rig that is being watched for one run of pictures, however many watch it. */
export class Feeds extends EventEmitter<{ picture: [rig: string] }> {
  private readonly feeds = new Map<string, Feed>();

  constructor(
    private readonly bus: Bus,
    private readonly framesPerSecond: number,
  ) {
    super();
  }

  /** Always yields the newest sight, so a slow viewer skips pictures and nothing queues up for it. */
  async *watch(rig: string, signal?: AbortSignal): AsyncGenerator<Sight> {
    const isRunning = this.feeds.has(rig);
    const feed = this.feeds.get(rig) ?? new Feed().setMaxListeners(0);
    feed.viewers++;
    if (!isRunning) void this.run(rig, feed);
    try {
      for (let shown: Sight | undefined; ;) {
        if (feed.latest === shown) await once(feed, 'sight', { signal });
        yield (shown = feed.latest!);
      }
    } finally {
      feed.viewers--;
    }
  }

  /** Fails as the rig's camera does. */
  async requirePicture(rig: string): Promise<void> {
    for await (const sight of this.watch(rig)) {
      if ('error' in sight) throw Failure.from(sight.error);
      return;
    }
  }

  viewers(): [rig: string, viewers: number][] {
    return [...this.feeds].map(([rig, { viewers }]) => [rig, viewers]);
  }

  private async run(rig: string, feed: Feed): Promise<void> {
    this.feeds.set(rig, feed);
    for (let due = performance.now(); feed.viewers > 0;) {
      const sight = await this.look(rig);
      if (!isSame(sight, feed.latest)) {
        feed.latest = sight;
        feed.emit('sight');
        if ('jpeg' in sight) this.emit('picture', rig);
      }
      due = Math.max(due + ('jpeg' in sight ? 1000 / this.framesPerSecond : RETRY_MS), performance.now());
      await sleep(due - performance.now());
    }
    this.feeds.delete(rig);
  }

  private async look(rig: string): Promise<Sight> {
    try {
      const { jpegBase64 } = await this.bus.call(liveView, { rig }, { quick: true });
      return { jpeg: Buffer.from(jpegBase64, 'base64') };
    } catch (error) {
      const noBridge = { code: 'unavailable', message: `No bridge is running for rig ${rig}.` };
      return { error: isFailure(error, 'unavailable') ? noBridge : problemOf(error) };
    }
  }
}

const isSame = (sight: Sight, before?: Sight): boolean =>
  'jpeg' in sight
    ? !!before && 'jpeg' in before && sight.jpeg.equals(before.jpeg)
    : !!before && 'error' in before && sight.error.message === before.error.message;
