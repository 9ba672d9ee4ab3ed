// A hand that reaches in during a job, judged by what the simulated machine truly does.
import { describe, afterAll, beforeAll, expect, test } from 'vitest';
import { dealTable, pauseJob, resumeJob, startJob } from '../../contracts/subjects/index.ts';
import { gomokuTable, sim } from '../../games/gomoku/tests/support/gomoku-table.ts';
import { judgeTable } from '../../games/puzzles/subjects.ts';
import { sleep } from '../../lib/work/waiting.ts';
import { eventually } from '../support/broker.ts';

const SPEED = 3;
/** Of the machine's own clock, so that a busy computer does not count. */
const MOST_MOVING_MS = 1500 * SPEED;

describe.each(['still', 'moving'])('on a %s bed', (bed) => {
  let table;
  beforeAll(async () => {
    const flags = [`--sim-speed=${SPEED}`, '--sim-missed-taps=0', '--sim-camera-resolution=960x720'];
    table = await gomokuTable([`--sim-bed=${bed}`, ...flags]);
  });
  afterAll(() => table.close());

  const entries = (type) => table.subscriber.on(new RegExp(`\\.job\\..*\\.${type}$`));
  const purposes = () => table.subscriber.on(/\.move$/).map(({ data }) => data.purpose);

  async function deal(what) {
    table.subscriber.messages.length = 0;
    await table.bus.call(dealTable, sim, what);
  }
  const start = (game) => table.bus.call(startJob, sim, { ...sim, game });

  /** Gives the world as it stood while the hand stayed. */
  async function interrupt(meanwhile) {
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

  test('a hand holds up homing and tapping, with the stylus up, and the puzzle goes on after a look', async () => {
    await deal({ game: 'lightup', seed: 1, preset: '5x5b20s4d0' });
    expect(await interrupt(() => sleep(400).then(() => start('lightup')))).toMatchObject({ travelledMm: 0 });

    await eventually(() => expect(entries('acted').length).toBeGreaterThan(1));
    expect(entries('asked')).toEqual([]);
    const held = await interrupt();
    expect(held.head.zMm).toBeGreaterThan(10);

    await table.until({ outcome: 'solved' });
    const order = table.subscriber.messages.filter(({ subject }) => /\.(seen|acted)$/.test(subject));
    expect(order[0].subject).toMatch(/seen$/);
    expect(entries('asked')).toEqual([]);
    expect(await table.bus.call(judgeTable, sim, {})).toEqual({ solved: true });
    expect((await table.world()).collisions).toEqual([]);
  });

  test('a hand holds up the way down to a stick and its lift, and no stick is dropped or counted as missed', async () => {
    await deal({ game: 'sticks', seed: 3, sticks: { count: 1 } });
    await start('sticks');
    await eventually(() => expect(purposes().join()).toContain('lift stick'));
    await interrupt();
    await eventually(async () => expect((await table.world()).sticks.held).toBe(true));
    await interrupt();

    const { clearing } = await table.until({ outcome: 'cleared' });
    expect(clearing).toMatchObject({ lifted: 1, misses: 0 });
    expect(entries('asked')).toEqual([]);
    expect(await table.world()).toMatchObject({ collisions: [], sticks: { inBin: 1 } });
  });

  test.runIf(bed === 'still')('a game of Gomoku is not resumed over a phone', async () => {
    await table.start({ id: 'e5 d4' });
    await table.untilMyTurn(0);
    await table.bus.call(pauseJob, sim, sim);
    await deal({ game: 'unruly', seed: 1 });
    await expect(table.bus.call(resumeJob, sim, sim)).rejects.toMatchObject({ code: 'wrong-tool' });
    expect(purposes()).toEqual([]);
  });
});
