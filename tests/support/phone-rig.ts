// A job's table, with the real broker and vision, and the simulator's pictures. The rig goes where it is told.
import { afterAll, beforeAll } from 'vitest';
import { advanceJob } from '../../contracts/jobs/job.ts';
import { setUpFor } from '../../contracts/rig/rig.ts';
import { captureFrame, moveRig } from '../../contracts/subjects/index.ts';
import puzzles from '../../games/puzzles/play/index.ts';
import { Display } from '../../games/puzzles/simulate/dozing.ts';
import { dealPuzzle } from '../../games/puzzles/simulate/tabletop.ts';
import { seededRandom } from '../../lib/geometry/random.ts';
import { Head } from '../../lib/head/head.ts';
import { Odometer } from '../../lib/head/odometer.ts';
import { loadProfile } from '../../lib/machine/profile.ts';
import { SimulatorSettings } from '../../lib/simulation/settings.ts';
import { storeFrame } from '../../lib/storage/frames.ts';
import { openStorage } from '../../lib/storage/storage.ts';
import { Inbox } from '../../lib/table/inbox.ts';
import { Logbook } from '../../lib/table/logbook.ts';
import { Robot } from '../../lib/table/robot.ts';
import shoot from '../../services/simulator/camera/worker.ts';
import { start as startVision } from '../../services/vision/service.ts';
import { connectBus, privateBroker } from './broker.ts';
import { startSolver } from './built-solver.ts';

const settings = SimulatorSettings.parse({ simBed: 'moving', simCameraResolution: '960x720' });
export const profile = loadProfile({ profile: 'simulator-moving-bed' });
const shutdowns = [];

let broker, bus, storage, phone;
beforeAll(async () => {
  broker = await privateBroker();
  await broker.start();
  bus = await connectBus(broker.url);
  storage = await openStorage(bus.nats);
  await startVision({ bus, storage, onShutdown: (end) => shutdowns.push(end) });
  await startSolver({
    bus,
    storage,
    settings: { solverThreads: 1, ponderMs: 0 },
    onShutdown: (end) => shutdowns.push(end),
  });
  const faults = { cameraBumpDeg: 0 };
  const dealt = await dealPuzzle(new Display(), { game: 'unruly', seed: 1 });
  const tabletop = await dealt.lay({ faults, random: seededRandom(1) });
  phone = { game: 'unruly', table: await tabletop.view(), faults };
  await tabletop.close();
});
afterAll(async () => {
  await Promise.all(shutdowns.map((end) => end()));
  await bus.close().then(broker.close);
});

let drawing = Promise.resolve();
export const picture = (head, hand) =>
  (drawing = drawing.then(async () =>
    Buffer.from((await shoot({ settings, moment: { ...phone, head, hand } })).output),
  ));

/** A job over the phone. `onMotion` may change the `scene`. */
export function jobOver(game, { hasHead = true, onMotion = () => {}, rig, settings: own, ...job } = {}) {
  const geometry = { ...setUpFor(profile, game), ...rig };
  const scene = { head: { ...geometry.look, zMm: 30 }, hand: undefined };
  const [motions, entries, pause] = [[], [], new AbortController()];
  async function call(contract, address, request, options) {
    if (contract === captureFrame) return { frame: await storeFrame(storage, await picture(scene.head, scene.hand)) };
    if (contract !== moveRig) return bus.call(contract, address, request, options);
    for (const { type, ...place } of request.steps)
      if (['move', 'slide'].includes(type)) scene.head = { ...scene.head, ...place };
    motions.push(request);
    await onMotion(scene, request);
    return { position: scene.head };
  }
  const address = { rig: 'bench', job: game };
  const run = {
    bus: { call },
    storage,
    address,
    log: { debug() {} },
    lease: { require: () => 1 },
    signal: pause.signal,
  };
  const journal = {
    job: { ...advanceJob(undefined, { ...address, event: { type: 'queued', game, ...own } }), ...job },
    async append(event) {
      entries.push(event);
      journal.job = advanceJob(journal.job, { ...address, event });
    },
  };
  const head = hasHead ? new Head(run, geometry, scene.head, new Odometer(), game) : undefined;
  const logbook = new Logbook(storage, journal, puzzles.leftAfter);
  const others = game === 'unruly' ? [] : [puzzles];
  return { robot: new Robot(run, logbook, new Inbox(), head, others), scene, motions, entries, pause };
}
