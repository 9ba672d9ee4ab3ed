// Swap2 against the engine, on the simulated machine.
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { pauseJob } from '../../../../contracts/subjects/index.ts';
import { inviteGuests, joinFriend } from '../../subjects.ts';
import { gomokuTable, sim } from '../support/gomoku-table.ts';

let table;

beforeAll(async () => {
  table = await gomokuTable(['--sim-speed=20']);
});
afterEach(() => table.bus.call(pauseJob, sim, sim).catch(() => undefined));
afterAll(() => table.close());

test('the robot opens with both colours, and moves with the one that it is left', async () => {
  await table.start({ gomoku: { opening: 'swap2', colour: 'black' } });
  const { match } = await table.until({ request: { need: 'choose' }, match: { moves: { length: 3 } } });
  await table.expectAgreement(match);
  await table.act({ type: 'choose', choice: 'black' });
  expect(await table.untilMyTurn(4)).toMatchObject({ colour: 'white', choices: ['black'] });
  await expect(table.act({ type: 'choose', choice: 'white' })).rejects.toThrow('not your turn');
  await expect(table.act({ type: 'take-back' })).rejects.toThrow('opening');
});

test('a person opens with three stones and one press, and the robot takes the better colour', async () => {
  await table.start({ gomoku: { opening: 'swap2', turnEnds: 'button', thinkMs: 300 } });
  await table.untilMyTurn(0);
  await table.hand({ type: 'place', point: 'e5', colour: 'black' });
  await table.hand({ type: 'place', point: 'e6', colour: 'black' });
  await table.hand({ type: 'place', point: 'a1', colour: 'white' });
  await table.act({ type: 'moved' });
  const { match } = await table.until({ request: { need: 'move' }, match: { choices: ['black'] } });
  expect(match).toMatchObject({ colour: 'black', moves: ['e6', 'a1', 'e5'] });
});

test('two rigs play the opening, and swap', async () => {
  const other = await gomokuTable(['--sim-speed=20']);
  onTestFinished(() => other.close());
  await table.start({ gomoku: { opening: 'swap', friend: true } });
  await table.untilMyTurn(0);
  const { playerLink: link } = await table.bus.call(inviteGuests, {}, { job: (await table.job()).job });
  for (const [point, colour] of Object.entries({ e5: 'black', c3: 'white', g7: 'black' }))
    await table.hand({ type: 'place', point, colour });
  await other.bus.call(joinFriend, {}, { ...sim, link });
  await other.expectAgreement((await other.until({ request: { need: 'choose' } })).match);
  await other.act({ type: 'choose', choice: 'black' });
  await table.until({ request: { need: 'move' }, match: { colour: 'black', choices: ['black'] } });
});
