import { isForRig } from '../../lib/bus/answering.ts';
import { networkSets } from '../../lib/imaging/grid/network.ts';
import { loadOpenCv } from '../../lib/imaging/opencv.ts';
import type { Frames } from '../../lib/imaging/see.ts';
import type { ServiceContext } from '../../lib/service/service.ts';
import type { CommonSettings } from '../../lib/service/settings.ts';
import { loadFrame, storeFrame } from '../../lib/storage/frames.ts';
import { collectGarbage, collectingOnGrowth } from '../../lib/system/memory.ts';
import { Lane, termsForOthers, termsForRig } from '../../lib/work/lane.ts';
import { Aside } from './aside.ts';
import { forgetThumbnails } from './change/compare.ts';
import { loadVisionTasks } from './tasks.ts';

/** Until some have been timed. */
const USUAL_TASK_MS = 400;
/** The networks hold tens of megabytes, and load again in a fraction of a second. */
const IDLE_MS = 60_000;
/** Watching for a hand makes many pictures and little else, so the collector would let them pile up. */
const GARBAGE = { bytes: 30e6, checkMs: 1000 };

export async function start({ bus, storage, waitFor, onShutdown }: ServiceContext<CommonSettings>): Promise<void> {
  await loadOpenCv(waitFor);
  const frames: Frames = { load: ({ id }) => loadFrame(storage, id), store: (jpeg) => storeFrame(storage, jpeg) };
  // A rig asks about one frame several times in a row.
  let latest: { id: string; bytes: Buffer } | undefined;
  const idle = setTimeout(() => {
    latest = undefined;
    forgetThumbnails();
    for (const networks of networkSets().values()) networks.unload();
    collectGarbage();
  }, IDLE_MS).unref();
  setInterval(collectingOnGrowth(GARBAGE.bytes), GARBAGE.checkMs).unref();
  const rigsFrames: Frames = {
    ...frames,
    async load(frame) {
      idle.refresh();
      if (latest?.id !== frame.id) latest = { id: frame.id, bytes: await frames.load(frame) };
      return latest.bytes;
    },
  };
  const aside = new Aside(frames);
  onShutdown(() => aside.end());

  // One picture at a time in each lane bounds memory, and lets the broker be answered. More instances add speed.
  const [rigs, others] = [new Lane(1, USUAL_TASK_MS), new Lane(1, USUAL_TASK_MS)];
  for (const { contract, run } of (await loadVisionTasks()).values()) {
    bus.serve(contract, {}, (request, asking) =>
      isForRig(asking.envelope)
        ? rigs.run(() => run(request, rigsFrames), termsForRig(asking))
        : others.run(() => aside.run(contract.subject, request, asking.signal), termsForOthers(asking)),
    );
  }
}
