// A hand that reaches in during a job, judged by what the simulated machine truly does.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { judgeTable } from '../../games/puzzles/subjects.ts';
import { sleep } from '../../lib/work/waiting.ts';
import { eventually } from '../support/broker.ts';
import { interrupt, sim, tableForHands } from '../support/simulated-table.ts';

describe.each(['still', 'moving'])('on a %s bed', (bed) => {
  let table;
  beforeAll(async () => {
    table = await tableForHands(bed, '--sim-missed-taps=0');
  });
  afterAll(() => table.close());

  test('a hand holds up homing and tapping, with the stylus up, and the puzzle goes on after a look', async () => {
    await table.deal({ game: 'lightup', seed: 1, preset: '5x5b20s4d0' });
    expect(await interrupt(table, () => sleep(400).then(() => table.play('lightup')))).toMatchObject({
      travelledMm: 0,
    });

    await eventually(() => expect(table.entries('acted').length).toBeGreaterThan(1));
    expect(table.entries('asked')).toEqual([]);
    const held = await interrupt(table);
    expect(held.head.zMm).toBeGreaterThan(10);

    await table.until({ outcome: 'solved' });
    const order = table.subscriber.messages.filter(({ subject }) => /\.(seen|acted)$/.test(subject));
    expect(order[0].subject).toMatch(/seen$/);
    expect(table.entries('asked')).toEqual([]);
    expect(await table.bus.call(judgeTable, sim, {})).toEqual({ solved: true });
    expect((await table.world()).collisions).toEqual([]);
  });
});
