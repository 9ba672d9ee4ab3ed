// Piles of sticks from the simulator's physics and pictures, through vision and the solver, to the command line.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { loadOpenCv } from '../../../lib/imaging/opencv.ts';
import { tablehand } from '../../../tests/support/cli.ts';
import { compareWithTruth } from '../bench/piles.ts';
import { readPile } from '../see/read.ts';
import { drawPile } from '../simulate/draw.ts';
import { RigidPile } from '../simulate/pile.ts';
import { truePile, viewOf } from '../simulate/view.ts';
import { planPile } from '../think/plan.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
const file = (name) => join(folder, name);
let photo;

async function photographed(count, drop, look) {
  const pile = await RigidPile.deal(count, drop, look.seed);
  const view = viewOf(pile.sticks, 900, 900);
  const taken = { photo: await drawPile(pile.sticks, view, look), truth: truePile(pile.sticks, view) };
  pile.free();
  return taken;
}

beforeAll(async () => {
  await loadOpenCv();
  ({ photo } = await photographed(5, 'scattered', { table: 'dark', paint: 'many', seed: 1 }));
  writeFileSync(file('pile.jpg'), photo);
});
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  [10, 'scattered', 'light', 'one'],
  [8, 'scattered', 'wood', 'banded'],
  [10, 'bundle', 'dark', 'two'],
])('%i sticks, %s, on a %s table, painted %s, are read', async (count, drop, table, paint) => {
  const { photo, truth } = await photographed(count, drop, { table, paint, seed: 2 });
  const { found, extra, crossings, judged } = compareWithTruth(await readPile(photo, { expected: false }), truth);
  expect({ found, extra }).toEqual({ found: count, extra: 0 });
  expect(crossings).toBeGreaterThan(0);
  expect(judged).toBeGreaterThanOrEqual(0.9 * crossings);
});

test('in the physics, the first of the order comes away cleanly, and a stick from below does not', async () => {
  const movedMm = async (choose) => {
    const pile = await RigidPile.deal(6, 'scattered', 3);
    const moved = pile.lift(choose(truePile(pile.sticks, viewOf(pile.sticks, 900, 900))));
    pile.free();
    return moved;
  };
  expect(await movedMm((truth) => planPile(truth).order[0])).toBeLessThan(1);
  expect(await movedMm((truth) => truth.crossings[0].bottom)).toBeGreaterThan(3);
});

const ruled = (places, from, to) => places.map((at) => `M${at},${from}V${to}M${from},${at}H${to}`).join('');

test.each([
  ['a blank', '', 1],
  ['a ruled grid', ruled([100, 200, 300, 400, 500], 60, 540), 6],
  ['an empty board', ruled([60, 120, 180, 240, 300, 360, 420, 480, 540], 60, 540), 4],
  ['the grid of noughts and crosses', ruled([220, 380], 60, 540), 8],
])('%s is no pile, named or not', async (_, path, widthPx) => {
  const shapes = `<rect width="600" height="600" fill="#db6"/><path d="${path}" stroke="#000" stroke-width="${widthPx}"/>`;
  const picture = await sharp(Buffer.from(`<svg width="600" height="600">${shapes}</svg>`))
    .png()
    .toBuffer();
  for (const expected of [true, false])
    await expect(readPile(picture, { expected })).rejects.toMatchObject({ code: 'unknown-game' });
});

test('a blurred pile is refused', async () => {
  await expect(readPile(await sharp(photo).blur(8).toBuffer())).rejects.toMatchObject({ code: 'unsure' });
});

test('the command knows a pile unasked and draws it; a saved pile can be flipped and graphed', async () => {
  const solved = await tablehand(['solve', '--json', '--overlay', file('out.png'), file('pile.jpg')]);
  const { game, order, crossings, difficulty } = solved.json;
  expect(game).toBe('sticks');
  expect(Object.keys(difficulty).map(Number)).toEqual([1, 2, 3, 4, 5]);
  const { top, bottom } = crossings[0];
  expect(order.indexOf(top)).toBeLessThan(order.indexOf(bottom));
  expect((await sharp(file('out.png')).metadata()).width).toBeGreaterThan(1200);

  const { stdout } = await tablehand(
    ['solve', `--flip=${top},${bottom}`, '--dot', file('out.dot'), '-'],
    {},
    solved.stdout,
  );
  expect(stdout).toContain('5 sticks');
  expect(readFileSync(file('out.dot'), 'utf8')).toContain(`  ${bottom} -> ${top};`);
});
