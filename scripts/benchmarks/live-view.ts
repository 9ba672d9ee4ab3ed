import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import WebSocket from 'ws';
import { rounded } from '../../contracts/messages/geometry.ts';
import { latestJob } from '../../lib/storage/journal.ts';
import { sleep } from '../../lib/work/waiting.ts';
import { quietBus, startPrivateLab } from './labs/private-lab.ts';
import { within } from './labs/waits.ts';

const TARGET_FPS = 10;
const WARM_UP_MS = 4000;
const OPENING_MS = 30_000;
/** A stalled viewer is owed a few pictures at most. */
const MOST_BACKLOG_BYTES = 2 ** 21;
/** Far more than a job says, so that a listener that has stalled outlasts the system's own buffers in the time given. */
const CHATTER = { subject: 'tablehand.benchmark.chatter', bytes: 100_000, everyMs: 100 };

/** Counts the pictures that differ from every one before. */
class Viewer {
  private readonly seen = new Set<string>();
  private arrivals: number[] = [];
  bytes = 0;

  constructor(socket: WebSocket) {
    socket.on('message', (jpeg: Buffer, isBinary) => {
      const digest = createHash('md5').update(jpeg).digest('hex');
      if (!isBinary || this.seen.has(digest)) return;
      this.seen.add(digest);
      this.arrivals.push(performance.now());
      this.bytes = jpeg.length;
    });
  }

  async measure(seconds: number) {
    this.arrivals = [];
    const began = performance.now();
    await sleep(1000 * seconds);
    const times = [began, ...this.arrivals, performance.now()];
    const gaps = times.slice(1).map((time, at) => time - times[at]!);
    return { fps: (1000 * this.arrivals.length) / (times.at(-1)! - began), longestGapMs: Math.max(...gaps) };
  }
}

export async function benchLiveView({
  seconds,
  viewers,
  firstSeed,
}: Record<'seconds' | 'viewers' | 'firstSeed', number>) {
  const lab = await startPrivateLab();
  const bus = await quietBus(lab.operatorUrl);
  let chatter: NodeJS.Timeout | undefined;

  async function open(path: string): Promise<WebSocket> {
    const socket = new WebSocket(lab.consoleUrl.replace('http', 'ws') + path).on('error', () => undefined);
    await within(OPENING_MS, path, once(socket, 'open'));
    return socket;
  }

  async function metric(name: string): Promise<number> {
    const lines = (await (await fetch(`${lab.consoleUrl}/metrics`)).text()).split('\n');
    return Number(lines.find((line) => line.startsWith(`tablehand_${name} `))?.split(' ')[1]);
  }

  try {
    const started = await fetch(`${lab.consoleUrl}/api/rigs/sim/jobs`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ game: 'unruly', seed: firstSeed, preset: '10x10dn' }),
    });
    if (!started.ok) throw new Error(await started.text());
    const sockets = await Promise.all(Array.from({ length: viewers }, () => open('/api/rigs/sim/live')));
    const audience = sockets.map((socket) => new Viewer(socket));
    await sleep(WARM_UP_MS);

    /** The figures are those of the viewer that fared worst. */
    async function measure(what: string) {
      const figures = await Promise.all(audience.map((viewer) => viewer.measure(seconds)));
      const fps = rounded(Math.min(...figures.map(({ fps }) => fps)), 1);
      const memoryMb = rounded((await metric('gateway_process_resident_memory_bytes')) / 2 ** 20, 1);
      console.error(`${what}: ${fps} frames a second, and ${memoryMb} MB in the gateway.`);
      return { fps, memoryMb, longestGapMs: Math.round(Math.max(...figures.map(({ longestGapMs }) => longestGapMs))) };
    }
    const alone = await measure(`${viewers} viewers`);

    (await open('/api/rigs/sim/live')).pause();
    (await open(`/api/events?subject=${CHATTER.subject}&subject=tablehand.event.>`)).pause();
    const [mjpeg] = (await within(
      OPENING_MS,
      'the MJPEG stream',
      once(get(`${lab.consoleUrl}/api/rigs/sim/camera.mjpg`), 'response'),
    )) as [IncomingMessage];
    mjpeg.pause().on('error', () => undefined);
    const message = JSON.stringify({ data: 'x'.repeat(CHATTER.bytes) });
    chatter = setInterval(() => bus.nats.publish(CHATTER.subject, message), CHATTER.everyMs);
    const sampleBacklog = async () => {
      let most = 0;
      for (const end = performance.now() + 1000 * seconds; performance.now() < end; await sleep(500)) {
        most = Math.max(most, await metric('backlog_bytes'));
      }
      return most;
    };
    const [beside, backlogBytes] = await Promise.all([measure('Beside three that have stalled'), sampleBacklog()]);
    const state = (await latestJob(bus, 'sim'))?.state;

    return {
      viewers,
      stalledViewers: 3,
      fps: beside.fps,
      fpsWithoutStalled: alone.fps,
      longestGapMs: beside.longestGapMs,
      frameKb: Math.round(audience[0]!.bytes / 1024),
      gatewayMb: beside.memoryMb,
      gatewayMbWithoutStalled: alone.memoryMb,
      mostHeldForOneViewerKb: Math.round(backlogBytes / 1024),
      eventListenersDropped: await metric('event_listeners_dropped_total'),
      jobState: state,
      passed: beside.fps >= TARGET_FPS && backlogBytes < MOST_BACKLOG_BYTES && state === 'running',
    };
  } finally {
    clearInterval(chatter);
    await bus.close();
    await lab.close();
  }
}
