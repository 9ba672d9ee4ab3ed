// The robot sets a position up, and clears the board.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MatchSettings } from '../../schemas/match.ts';
import { gomokuTable } from '../support/gomoku-table.ts';

let table;
beforeAll(async () => {
  table = await gomokuTable(['--sim-speed=30']);
});
afterAll(() => table.close());

test('it clears what is in the way, places what it has, and asks for the rest', async () => {
  const start = { size: 9, black: ['e5', 'c3'], white: ['d4'], toMove: 'black' };
  await table.start({ id: 'e5 g7', trayStones: 6, gomoku: { start } });
  const { request } = await table.until({ request: { instruction: 'Put black on c3.' } });
  expect(request.fixes).toEqual([{ point: 'c3', content: 'black' }]);
  await expect(table.act({ type: 'hint' })).rejects.toThrow('still being arranged');
  await table.hand({ type: 'place', point: 'c3', colour: 'black' });
  expect((await table.untilMyTurn(0)).position).toEqual({ black: ['e5', 'c3'], white: ['d4'], toMove: 'black' });
  await table.act({ type: 'resign' });
});

test('it tidies both colours into the tray', async () => {
  await table.deal({ game: 'gomoku', seed: 1, id: 'e5 d4', trayStones: 6, gomoku: MatchSettings.parse({ size: 9 }) });
  await table.play('gomoku', { gomoku: { tidy: true } });
  await table.until({ outcome: 'cleared' });
  expect(await table.world()).toMatchObject({ collisions: [], gomoku: { inTray: 8, stones: { length: 8 } } });
});
