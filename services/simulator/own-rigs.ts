// Simulated rigs that people start for themselves. Each is one more simulator, which starts a bridge of its own.
import { type ChildProcess, fork } from 'node:child_process';
import { narrateSpan } from '../../contracts/jobs/queue-words.ts';
import { ownerOfRig, ownRigOf } from '../../contracts/lab/own-rigs.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import type { ServiceName } from '../../contracts/messages/names.ts';
import { asOwner } from '../../contracts/people/access.ts';
import { closeOwnRig, openOwnRig } from '../../contracts/subjects/index.ts';
import { Lab } from '../../lib/lab/lab.ts';
import type { AnnouncedContext } from '../../lib/service/service.ts';
import { variableOf } from '../../lib/service/settings.ts';
import type { SimulatorSettings } from '../../lib/simulation/settings.ts';
import { latestJob } from '../../lib/storage/journal.ts';
import { shippedFile } from '../../lib/system/installation.ts';
import { endProcess, hasEnded } from '../../lib/system/programs.ts';
import { oneAtATime, sleep } from '../../lib/work/waiting.ts';

type Context = AnnouncedContext<SimulatorSettings>;

const READY_CHECK_MS = 250;
/** The lab's other variables may name its real machine, which a bridge started here must never open. */
const INHERITED = ['games', 'secretsDir', 'dataDir'].map(variableOf);

/** It ends with this process, however that ends. */
function launch({ settings: { natsUrl, logLevel } }: Context, service: ServiceName, settings: object): ChildProcess {
  const kept = Object.entries(process.env).filter(
    ([name]) => !name.startsWith('TABLEHAND_') || INHERITED.includes(name),
  );
  const own = Object.entries({ natsUrl, logLevel, ...settings }).map(([key, value]) => [
    variableOf(key),
    String(value),
  ]);
  const env = Object.fromEntries([...kept, ...own]) as NodeJS.ProcessEnv;
  return fork(shippedFile('dist', 'services', 'cli', 'main.js'), [service], { env });
}

/** For a simulator that the lab shares. */
export function offerOwnRigs(context: Context): void {
  const { bus, storage, settings, log } = context;
  const { simOwnRigs, simOwnIdleS, simSpeed } = settings;
  if (simOwnRigs === 0) return;
  const lab = new Lab(bus, storage);
  const started = new Map<string, ChildProcess>();
  const inTurn = oneAtATime();
  context.onShutdown(() => Promise.all([...started.values()].map((child) => endProcess(child))));

  async function ensureStarted(rig: string): Promise<ChildProcess | undefined> {
    // Another simulator may have started some.
    const present = (await lab.health()).services.flatMap((each) => (ownerOfRig(each.rig) ? each.rig! : []));
    const open = new Set([...present, ...started.keys()]);
    if (open.has(rig)) return started.get(rig);
    if (open.size >= simOwnRigs) {
      const idle = `One goes away when it has not been used for ${narrateSpan(1000 * simOwnIdleS)}`;
      throw new Failure('too-many', `People have started ${open.size} simulated rigs, which is the most. ${idle}.`);
    }
    const child = launch(context, 'simulator', { rig, simGcodePort: 0, simCameraPort: 0, simOwnIdleS, simSpeed });
    started.set(rig, child);
    child.on('close', () => started.delete(rig)).on('error', ({ message }) => log.error(message, { rig }));
    return child;
  }

  bus.serve(openOwnRig, {}, async (_, { caller, signal }) => {
    const rig = ownRigOf(asOwner(caller));
    const child = await inTurn(() => ensureStarted(rig));
    for (; !child || !hasEnded(child); await sleep(READY_CHECK_MS, signal)) {
      const { services } = await lab.health();
      const isReady = (name: ServiceName) =>
        services.some((each) => each.service === name && each.rig === rig && !each.problem);
      if (isReady('simulator') && isReady('hardware-bridge')) return { rig, idleS: simOwnIdleS };
    }
    throw new Failure('unavailable', `Rig ${rig} ended as it started; the lab's log says why.`);
  });
}

/** For the simulator of one person's rig. */
export function runOwnRig(context: Context, ports: { gcode: number | undefined; camera: number }): void {
  const { bus, storage, settings, log } = context;
  const { rig, simOwnIdleS } = settings;
  const bridge = launch(context, 'hardware-bridge', {
    rig,
    gantryAddress: `tcp://127.0.0.1:${ports.gcode}`,
    cameraUrl: `http://127.0.0.1:${ports.camera}/snapshot.jpg`,
    // The lease of a bridge that was killed outlives it for some seconds.
    whenTaken: 'wait',
  });
  bridge.on('exit', context.end).on('error', context.fail);
  context.onShutdown(() => endProcess(bridge));

  /** Its table goes with it, so none of its jobs could go on. */
  async function close(why: string): Promise<void> {
    log.info(`The rig goes away: ${why}.`, { rig });
    const { queue } = new Lab(bus, storage);
    try {
      for (const { job } of (await queue.list(rig)).waiting) await queue.cancel(job);
      const job = await latestJob(bus, rig);
      if (job && job.state !== 'ended') await queue.cancel(job.job);
    } finally {
      context.end();
    }
  }

  const idleMs = 1000 * simOwnIdleS;
  const idle = setTimeout(
    () => void close(`it was not used for ${narrateSpan(idleMs)}`).catch(() => undefined),
    idleMs,
  );
  bus.listen(`tablehand.event.${rig}.>`, () => idle.refresh());
  bus.serve(closeOwnRig, { rig }, async () => {
    await close('that was asked for');
    return {};
  });
}
