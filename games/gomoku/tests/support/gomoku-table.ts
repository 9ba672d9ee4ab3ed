import { expect } from 'vitest';
import { sim, simulatedTable } from '../../../../tests/support/simulated-table.ts';
import { gameOf, rowsOf } from '../../rules/position.ts';
import { actInMatch } from '../../subjects.ts';

export { sim };

/** A simulated lab with no faults of its own, and the means of a person who sits at its Gomoku board. */
export async function gomokuTable(flags) {
  const simulated = await simulatedTable(['--sim-failed-picks=0', '--ponder-ms=0', ...flags]);
  const { bus, subscriber } = simulated;
  const table = {
    ...simulated,
    act: (action) => bus.call(actInMatch, sim, { ...sim, action }),
    mishaps: () => subscriber.on(/\.mishap$/).map(({ data }) => data.what),

    async start({ gomoku: settings, ...deal }) {
      const gomoku = { size: 9, thinkMs: 30, ...settings };
      await table.deal({ game: 'gomoku', seed: 1, gomoku, ...deal });
      await table.play('gomoku', { gomoku });
    },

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
  };
  return table;
}
