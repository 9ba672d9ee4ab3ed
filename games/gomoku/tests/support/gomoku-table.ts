import { expect } from 'vitest';
import { dealTable, injectFaults, inspectWorld, sendHand, startJob } from '../../../../contracts/subjects/index.ts';
import { latestJob } from '../../../../lib/storage/journal.ts';
import { startPrivateLab } from '../../../../scripts/benchmarks/labs/private-lab.ts';
import { connectBus, eventually, plainSubscriber } from '../../../../tests/support/broker.ts';
import { gameOf, rowsOf } from '../../rules/position.ts';
import { actInMatch } from '../../subjects.ts';

export const sim = { rig: 'sim' };

/** A simulated lab with no faults of its own, and the means of a person who sits at its Gomoku board. */
export async function gomokuTable(flags) {
  const lab = await startPrivateLab(['--sim-failed-picks=0', '--ponder-ms=0', ...flags]);
  const [bus, subscriber] = [await connectBus(lab.natsUrl), await plainSubscriber(lab.natsUrl)];
  const job = () => latestJob(bus, sim.rig);
  const table = {
    lab,
    bus,
    subscriber,
    job,
    world: () => bus.call(inspectWorld, sim, {}),
    faults: (faults) => bus.call(injectFaults, sim, faults),
    hand: (errand) => bus.call(sendHand, sim, errand),
    act: (action) => bus.call(actInMatch, sim, { ...sim, action }),
    mishaps: () => subscriber.on(/\.mishap$/).map(({ data }) => data.what),

    async start({ gomoku: settings, ...deal }) {
      const gomoku = { size: 9, thinkMs: 30, ...settings };
      subscriber.messages.length = 0;
      await bus.call(dealTable, sim, { game: 'gomoku', seed: 1, gomoku, ...deal });
      await bus.call(startJob, sim, { ...sim, game: 'gomoku', gomoku });
    },

    until: (expected) =>
      eventually(async () => {
        const now = await job();
        expect(now, `${now.state}: ${now.error?.message ?? now.request?.instruction}`).toMatchObject(expected);
        return now;
      }),

    /** Resolves once it is the person's turn after so many moves, and the table agrees with the journal. */
    async untilMyTurn(moves) {
      const { match } = await table.until({ request: { need: 'move' }, match: { moves: { length: moves } } });
      await table.expectAgreement(match);
      return match;
    },

    async expectAgreement(match) {
      const { collisions, gomoku } = await table.world();
      expect(collisions).toEqual([]);
      expect(gomoku.rows).toEqual(rowsOf(gameOf(match)));
    },

    async close() {
      await Promise.all([bus.close(), subscriber.close()]);
      await lab.close();
    },
  };
  return table;
}
