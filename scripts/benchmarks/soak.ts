// Each service's memory over many jobs and frames, and what the lab uses once it has nothing to do.
import { createServer } from 'node:http';
import { rounded } from '../../contracts/messages/geometry.ts';
import { captureFrame, findMarkers, inspectWorld } from '../../contracts/subjects/index.ts';
import { range } from '../../lib/geometry/statistics.ts';
import { listen } from '../../lib/service/listen.ts';
import { sleep } from '../../lib/work/waiting.ts';
import { smallGameAt, totalling } from './facet.ts';
import { LooseLab } from './labs/loose-lab.ts';
import { followJob } from './labs/waits.ts';
import { growingIn, quartersOf, weigh } from './labs/weighing.ts';
import { cpuMsOf } from './scale.ts';
import { faultIn } from './verdicts.ts';

const RIG = { rig: 'sim' };
const CAPTURES_AT_ONCE = 12;
/** Services give back memory and end spare threads after a quiet minute. */
const SETTLING_MS = 75_000;
const TARGET = { idleShare: 0.05, idleMb: 600 };

export async function benchSoak(options: Record<'jobs' | 'frames' | 'idle' | 'firstSeed', number>) {
  const began = performance.now();
  const lab = await LooseLab.open();
  const { bus } = lab.operator;
  const devices = await lab.addSimulator(RIG.rig, ['--sim-speed=100']);
  const camera = await repeatingCamera(devices.cameraPort);
  try {
    const [consoleUrl] = await Promise.all([
      lab.addGateway(),
      lab.addBridge(RIG.rig, { ...devices, cameraPort: camera.port }),
      ...(['vision', 'solver', 'planner'] as const).map((name) =>
        lab.add(name, name === 'solver' ? ['--ponder-ms=0'] : []),
      ),
    ]);
    await lab.untilReady();
    let frames = 0;
    bus.listen(captureFrame.subject.replace('{rig}', RIG.rig), () => frames++);
    async function fetchWhole(path: string): Promise<void> {
      const response = await fetch(consoleUrl + path, { signal: AbortSignal.timeout(60_000) });
      if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
      await response.arrayBuffer();
    }

    const samples: Record<string, number>[] = [];
    const faults = [];
    for (const round of range(options.jobs)) {
      const request = smallGameAt(round, options.firstSeed + round, 3);
      const job = await followJob(bus, await lab.operator.play(RIG.rig, request));
      const { collisions } = await bus.call(inspectWorld, RIG, {});
      faults.push(collisions.length > 0 ? `${job.job} had a collision.` : await faultIn(bus, job));

      const due = (options.frames * (round + 1)) / options.jobs;
      async function lookOn(): Promise<void> {
        for (let looks = 0; frames < due && looks < due; looks++) {
          const { frame } = await bus.call(captureFrame, RIG, {});
          await bus.call(findMarkers, RIG, { frame });
          if (looks === 0) await fetchWhole(`/api/frames/${frame.id}`);
        }
      }
      await camera.whileRepeating(() => Promise.all(range(CAPTURES_AT_ONCE).map(lookOn)));
      for (const path of ['/api/status', '/api/jobs', `/api/jobs/${job.job}/history`, '/metrics'])
        await fetchWhole(path);

      samples.push(weigh(lab.members));
      console.error(`${round + 1} jobs, ${frames} frames: ${JSON.stringify(samples.at(-1))} ${faults.at(-1) ?? ''}`);
    }

    const memoryMb = quartersOf(samples);
    const growing = growingIn(memoryMb);
    const idle = await measureIdle(lab, 1000 * options.idle);
    return {
      jobs: options.jobs,
      finished: faults.filter((fault) => !fault).length,
      frames,
      drawnFrames: camera.drawn(),
      memoryMb,
      growing,
      ...idle,
      minutes: rounded((performance.now() - began) / 60_000, 1),
      passed:
        !faults.some(Boolean) &&
        frames >= options.frames &&
        growing.length === 0 &&
        idle.idleCoreShare < TARGET.idleShare &&
        idle.idleMb < TARGET.idleMb,
    };
  } finally {
    await lab.close();
    await camera.close();
  }
}

/** The simulator takes longer to draw a picture than the others take over it, so between jobs its last one is repeated. */
async function repeatingCamera(cameraPort: number) {
  let [latest, isRepeating, drawn]: [Buffer | undefined, boolean, number] = [undefined, false, 0];
  async function picture(): Promise<Buffer> {
    if (isRepeating && latest) return latest;
    drawn++;
    return (latest = Buffer.from(await (await fetch(`http://127.0.0.1:${cameraPort}/snapshot.jpg`)).arrayBuffer()));
  }
  const server = createServer((_request, response) => {
    picture().then(
      (jpeg) => response.writeHead(200, { 'content-type': 'image/jpeg' }).end(jpeg),
      () => response.destroy(),
    );
  });
  return {
    ...(await listen(server, '127.0.0.1', 0)),
    drawn: () => drawn,
    async whileRepeating(work: () => Promise<unknown>): Promise<void> {
      isRepeating = true;
      await work().finally(() => (isRepeating = false));
    },
  };
}

async function measureIdle(lab: LooseLab, forMs: number) {
  const members = lab.members.filter(({ name }) => name !== 'simulator');
  const total = totalling(members);
  await sleep(SETTLING_MS);
  const before = total(cpuMsOf);
  await sleep(forMs);
  return {
    idleCoreShare: rounded((total(cpuMsOf) - before) / forMs, 3),
    idleMb: total((member) => weigh([member], 'Pss')[member.name]!),
    idleResidentMb: total((member) => weigh([member])[member.name]!),
    idleMbByService: weigh(members, 'Pss'),
  };
}
