// Reading boards from the outside: generated photos through the command line.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { photograph } from '../../../lib/specimens/camera/photograph.ts';
import { gridToCanvas } from '../../../lib/specimens/camera/subject.ts';
import { seededDice } from '../../../lib/specimens/dice.ts';
import { tablehand } from '../../../tests/support/cli.ts';
import { drawBoard } from '../pictures/board.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
afterAll(() => rmSync(folder, { recursive: true }));

const EMPTY = '.........';
const BLACK_HAS_FOUR = [EMPTY, EMPTY, '..O.O....', EMPTY, '.OXXXX...', EMPTY, '......O..', EMPTY, EMPTY];

async function photoOf(name, rows) {
  const dice = seededDice(3);
  const specimen = drawBoard(dice, 'trained', { rows, inSquares: false, theme: 'wood' });
  const { bytes, toPicture } = await photograph(specimen, dice, {
    size: { widthPx: 560, heightPx: 480 },
    unspoilt: true,
  });
  writeFileSync(join(folder, name), bytes);
  return { path: join(folder, name), pixelOf: (point) => toPicture(gridToCanvas(specimen.grid)(point)) };
}

test('solve works out that a photo shows Gomoku, and draws the move where it belongs', async () => {
  const { path, pixelOf } = await photoOf('four.jpg', BLACK_HAS_FOUR);
  const overlay = join(folder, 'overlay.png');
  const { lines } = await tablehand(['solve', '--json', '--overlay', overlay, path]);
  expect(lines[0]).toMatchObject({ game: 'gomoku', rows: BLACK_HAS_FOUR, toMove: 'black', move: 'g5', winIn: 1 });

  const [left, top] = pixelOf([6, 4]).map(Math.floor);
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
