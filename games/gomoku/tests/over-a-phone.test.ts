import { expect, test } from 'vitest';
import { jobOver } from '../../../tests/support/phone-rig.ts';
import { BoardReader } from '../play/board-reader.ts';
import gomoku from '../play/index.ts';

const settings = { gomoku: { size: 9 } };
const REFUSAL = { code: 'table-changed', message: expect.stringContaining('unruly') };

test('a game of Gomoku that is resumed over a puzzle says so, and does not move', async () => {
  const { robot, motions } = jobOver('gomoku', { settings, frame: { id: 'earlier' } });
  await expect(gomoku.play(robot)).rejects.toMatchObject(REFUSAL);
  expect(motions).toEqual([]);
});

test("a puzzle's grid is not taken for a board", async () => {
  const { robot } = jobOver('gomoku', { settings, hasHead: false });
  await expect(robot.look(new BoardReader(robot))).rejects.toMatchObject(REFUSAL);
});
