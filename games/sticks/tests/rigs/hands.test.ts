// A hand that reaches in during a lift, judged by what the simulated machine truly does.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { eventually } from '../../../../tests/support/broker.ts';
import { interrupt, tableForHands } from '../../../../tests/support/simulated-table.ts';

describe.each(['still', 'moving'])('on a %s bed', (bed) => {
  let table;
  beforeAll(async () => {
    table = await tableForHands(bed);
  });
  afterAll(() => table.close());

  test('a hand holds up the way down to a stick and its lift, and no stick is dropped or counted as missed', async () => {
    await table.deal({ game: 'sticks', seed: 3, sticks: { count: 1 } });
    await table.play('sticks');
    await eventually(() => expect(table.purposes().join()).toContain('lift stick'));
    await interrupt(table);
    await eventually(async () => expect((await table.world()).sticks.held).toBe(true));
    await interrupt(table);

    const { clearing } = await table.until({ outcome: 'cleared' });
    expect(clearing).toMatchObject({ lifted: 1, misses: 0 });
    expect(table.entries('asked')).toEqual([]);
    expect(await table.world()).toMatchObject({ collisions: [], sticks: { inBin: 1 } });
  });
});
