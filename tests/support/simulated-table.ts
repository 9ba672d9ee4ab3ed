import { expect } from 'vitest';
import { dealTable, injectFaults, inspectWorld, sendHand, startJob } from '../../contracts/subjects/index.ts';
import { latestJob } from '../../lib/storage/journal.ts';
import { sleep } from '../../lib/work/waiting.ts';
import { startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { connectBus, eventually, plainSubscriber } from './broker.ts';

export const sim = { rig: 'sim' };

/** A simulated lab, and the means of a person who sits at its table. */
export async function simulatedTable(flags) {
  const lab = await startPrivateLab(flags);
  const [bus, subscriber] = [await connectBus(lab.natsUrl), await plainSubscriber(lab.natsUrl)];
  const job = () => latestJob(bus, sim.rig);
  return {
    lab,
    bus,
    subscriber,
    job,
    world: () => bus.call(inspectWorld, sim, {}),
    faults: (faults) => bus.call(injectFaults, sim, faults),
    hand: (errand) => bus.call(sendHand, sim, errand),
    play: (game, settings) => bus.call(startJob, sim, { ...sim, game, ...settings }),
    entries: (type) => subscriber.on(new RegExp(`\\.job\\..*\\.${type}$`)),
    purposes: () => subscriber.on(/\.move$/).map(({ data }) => data.purpose),

    async deal(what) {
      subscriber.messages.length = 0;
      await bus.call(dealTable, sim, what);
    },

    until: (expected) =>
      eventually(async () => {
        const now = await job();
        expect(now, `${now.state}: ${now.error?.message ?? now.request?.instruction}`).toMatchObject(expected);
        return now;
      }),

    async close() {
      await Promise.all([bus.close(), subscriber.close()]);
      await lab.close();
    },
  };
}

const SPEED = 3;
/** Of the machine's own clock, so that a busy computer does not count. */
const MOST_MOVING_MS = 1500 * SPEED;

/** One that is slow enough for a hand to come in the middle of a motion. */
export const tableForHands = (bed, ...flags) =>
  simulatedTable([`--sim-bed=${bed}`, `--sim-speed=${SPEED}`, '--sim-camera-resolution=960x720', ...flags]);

/** A hand reaches in, and must hold up the machine. Gives the world as it stood while the hand stayed. */
export async function interrupt(table, meanwhile) {
  const lingering = table.hand({ type: 'linger' });
  await meanwhile?.();
  await table.until({ state: 'waiting', request: { need: 'clear-view' } });
  const held = await table.world();
  await sleep(500);
  expect((await table.world()).machineMs).toBe(held.machineMs);
  expect(held.hand.longestMovingMs).toBeLessThan(MOST_MOVING_MS);
  table.subscriber.messages.length = 0;
  await table.hand({ type: 'leave' });
  await lingering;
  return held;
}
