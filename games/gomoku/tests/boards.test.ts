// Reading boards from the outside: generated photos, the command line, and the training tools.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { tablehand } from '../../../tests/support/cli.ts';
import { makeExample, POINTS, varied } from '../tools/boards/examples.ts';
import { Learner } from '../tools/boards/learner.ts';
import { seededDice } from '../tools/boards/pictures/dice.ts';
import { generatePicture } from '../tools/boards/pictures/generate.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
afterAll(() => rmSync(folder, { recursive: true }));

const EMPTY = '.........';
const BLACK_HAS_FOUR = [EMPTY, EMPTY, '..O.O....', EMPTY, '.OXXXX...', EMPTY, '......O..', EMPTY, EMPTY];

async function photoOf(name, rows) {
  const picture = await generatePicture(2, { rows, width: 560, height: 480 });
  writeFileSync(join(folder, name), picture.jpeg);
  return { ...picture, path: join(folder, name) };
}

test('solve works out that a photo shows Gomoku, and draws the move where it belongs', async () => {
  const { path, camera } = await photoOf('four.jpg', BLACK_HAS_FOUR);
  const overlay = join(folder, 'overlay.png');
  const { lines } = await tablehand(['solve', '--json', '--overlay', overlay, path]);
  expect(lines[0]).toMatchObject({ game: 'gomoku', rows: BLACK_HAS_FOUR, toMove: 'black', move: 'g5', winIn: 1 });

  const [left, top] = camera.project([6, 4]).map(Math.floor);
  const pixel = await sharp(overlay).extract({ left, top, width: 1, height: 1 }).removeAlpha().raw().toBuffer();
  expect(pixel.toString('hex')).toBe('19c37d');
});

test('counts of stones that fit neither colour need --to-move', async () => {
  const { path } = await photoOf('uneven.jpg', BLACK_HAS_FOUR.with(2, EMPTY));
  const solve = async (...flags) =>
    (await tablehand(['solve', '--game', 'gomoku', '--max-nodes', '500', '--json', ...flags, path])).lines[0];
  expect((await solve()).error).toEqual({ code: 'bad-input', message: expect.stringContaining('4 black and 2 white') });
  expect(await solve('--to-move', 'white')).toMatchObject({ toMove: 'white', move: 'g5' });
});

test('the learner learns a generated example', async () => {
  const dice = seededDice(1);
  const { view, answers } = varied(await makeExample(1), dice);
  const learner = new Learner(POINTS, dice);
  const losses = Array.from({ length: 30 }, () => {
    const loss = learner.study(view, answers);
    learner.step(0.003);
    return loss;
  });
  expect(losses.at(-1)).toBeLessThan(losses[0] / 5);
});
