import { EventEmitter, once } from 'node:events';
import { connect, createServer } from 'node:net';
import { isActive } from '../../contracts/jobs/job.ts';
import { rounded } from '../../contracts/messages/geometry.ts';
import { describeRig, inspectWorld, jobJournal, stopRig } from '../../contracts/subjects/index.ts';
import { seededRandom } from '../../lib/geometry/random.ts';
import { median, quantile, range } from '../../lib/geometry/statistics.ts';
import { listen } from '../../lib/service/listen.ts';
import { latestJob } from '../../lib/storage/journal.ts';
import { openLab } from '../../lib/terminal/connect.ts';
import { sleep } from '../../lib/work/waiting.ts';
import { quietBus, serialPortTo, startBridge, startPrivateLab } from './labs/private-lab.ts';
import { until, within } from './labs/waits.ts';
import { faultAfterStop } from './verdicts.ts';

const RIG = { rig: 'sim' };
/** Marlin reads no further line, a stop included, while this many are unanswered. */
const COMMAND_SLOTS = 4;
const LEAST_SENT = 0.8;
const PATIENCE_MS = 60_000;
/** How long the head is watched after the reply. */
const REST_MS = 500;

export async function benchStop({ stops, firstSeed }: { stops: number; firstSeed: number }) {
  const cleanUps: (() => unknown)[] = [];
  const keep = <T extends { close(): unknown }>(thing: T) => (cleanUps.push(() => thing.close()), thing);
  try {
    const running = keep(await startPrivateLab(['--no-bridge']));
    const cable = tapCable(running.gcodePort);
    const port = keep(await serialPortTo(keep(await listen(cable.server, '127.0.0.1', 0)).port));
    keep(
      await startBridge(running.operatorUrl, [
        `--gantry-address=${port.path}`,
        `--camera-url=${running.cameraUrl}/snapshot.jpg`,
      ]),
    );
    const bus = keep(await quietBus(running.natsUrl));
    const lab = await openLab(bus);
    const journal = new EventEmitter();
    bus.subscribe(jobJournal, RIG, ({ type }) => journal.emit(type));

    const random = seededRandom(firstSeed);
    const heard: { ms: number; unanswered: number }[] = [];
    let movedAfterStop = 0;
    for (const round of range(stops)) {
      const job = await latestJob(bus, RIG.rig);
      if (job?.state === 'paused') await lab.resume(RIG.rig);
      else await lab.play(RIG.rig, { game: 'unruly', preset: '14x14dn', seed: firstSeed + round, deal: true });
      // Every third stop falls among the taps; the others in homing, parking, or wherever the head is.
      if (round % 3 === 0) await within(PATIENCE_MS, 'a tap', once(journal, 'acted'));
      await sleep(random.between(0, 2000));

      const status = async () => (await bus.call(describeRig, RIG, {})).status;
      await until(PATIENCE_MS, 'a motion', async () => (await status()).state === 'moving');

      let written: { ms: number; unanswered: number } | undefined;
      const askedAt = performance.now();
      cable.events.once('stop', (at: number, unanswered: number) => (written = { ms: at - askedAt, unanswered }));
      await bus.call(stopRig, RIG, {});
      const atStop = await bus.call(inspectWorld, RIG, {});
      await sleep(REST_MS);
      const moved = faultAfterStop(atStop, await bus.call(inspectWorld, RIG, {}));
      movedAfterStop += Number(!!moved);
      cable.events.removeAllListeners();
      // A motion may end just as the stop is asked for, and a machine at rest is sent none.
      if (written) heard.push(written);
      const timing = written ? `${rounded(written.ms, 1)} ms, behind ${written.unanswered} unanswered` : 'none sent';
      console.error(`stop ${round + 1}: ${timing}. ${moved ?? ''}`);
      await lab.reset(RIG.rig);
      const isIdle = async () => (await status()).state === 'idle' && !isActive(await latestJob(bus, RIG.rig));
      await until(PATIENCE_MS, 'the rig to be idle after a reset', isIdle);
    }

    const times = heard.map(({ ms }) => ms);
    const p99Ms = rounded(quantile(times, 0.99), 1);
    const mostUnanswered = Math.max(...heard.map(({ unanswered }) => unanswered));
    const figures = { medianMs: rounded(median(times), 1), p99Ms, worstMs: rounded(Math.max(...times), 1) };
    const passed =
      heard.length >= LEAST_SENT * stops && p99Ms < 20 && mostUnanswered < COMMAND_SLOTS && movedAfterStop === 0;
    return { stops, sent: heard.length, ...figures, mostUnanswered, movedAfterStop, passed };
  } finally {
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
  }
}

/** Sits in the cable, and says when a stop passes and how many lines the firmware then still had to answer. */
function tapCable(firmwarePort: number) {
  const events = new EventEmitter();
  const server = createServer({ noDelay: true }, (host) => {
    let unanswered = 0;
    let firmware = switchOn();
    function switchOn() {
      unanswered = 0;
      return connect({ port: firmwarePort, host: '127.0.0.1', noDelay: true })
        .on('error', () => host.destroy())
        .on('data', (bytes: Buffer) => {
          unanswered -= bytes.toString().match(/^ok/gm)?.length ?? 0;
          host.write(bytes);
          // A stop during homing halts Marlin until a person switches it off and on.
          if (bytes.includes('Printer halted')) firmware.end().once('close', () => (firmware = switchOn()));
        });
    }
    host.on('error', () => host.destroy()).on('close', () => firmware.destroy());
    host.on('data', (bytes: Buffer) => {
      const arrivedAt = performance.now();
      for (const line of bytes.toString().split('\n').filter(Boolean)) {
        if (line === 'M410' || line === 'M112') events.emit('stop', arrivedAt, unanswered);
        unanswered++;
      }
      if (firmware.writable) firmware.write(bytes);
    });
  });
  return { server, events };
}
