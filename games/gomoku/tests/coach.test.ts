// The coach from the command line.
import { expect, test } from 'vitest';
import { tablehand } from '../../../tests/support/cli.ts';
import { parseGame, parseRecord } from '../rules/formats/formats.ts';

const LOST = 'h8 h9 i8 i9 j8 a1 k8 g8 l8';

test('review prints a line for each record, and an error for each bad one', async () => {
  const args = ['review', '--json', '--time-ms=1', LOST, '-', 'h8 h8', 'gone.sgf'];
  const { status, lines } = await tablehand(args, {}, '(;GM[4]SZ[9]RU[Renju];B[ee])');
  expect(lines[0].moves[5]).toMatchObject({ ply: 6, move: 'a1', verdict: 'losing', allows: { winIn: 3 } });
  expect(lines[0]).toMatchObject({ input: LOST, game: 'gomoku', outcome: 'black' });
  expect(lines[1]).toMatchObject({ size: 9, rule: 'renju', moves: [{ move: 'e5' }] });
  expect([status, ...lines.slice(2).map(({ error }) => error.code)]).toEqual([1, 'illegal-move', 'bad-input']);
});

test('review and exercises write SGF that reads back', async () => {
  const [reviewed, exercise] = await Promise.all([
    tablehand(['review', '--sgf', '--time-ms=1', LOST]),
    tablehand(['exercises', '--sgf', '--moves=2', '--seed=1']),
  ]);
  expect(reviewed.stdout).toMatch(/\(;W\[ao]BM\[2]C\[Losing\. This lets black/);
  expect(parseGame(reviewed.stdout)).toEqual(parseGame(LOST));
  expect(parseRecord(exercise.stdout)).toMatchObject({ played: 3, game: { outcome: expect.any(String) } });
});
