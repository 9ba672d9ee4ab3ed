import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { compare } from '../../vision/change/compare.ts';
import { loadOpenCv } from '../../vision/opencv.ts';
import { HandWatch } from './hand-watch.ts';

const SHAPES = {
  pile: '',
  hand: '<rect x="0" y="40" width="70" height="50" fill="#d9a080"/>',
  nearer: '<rect x="0" y="40" width="110" height="50" fill="#d9a080"/>',
};

const draw = ({ id }) => {
  const table =
    '<rect width="160" height="120" fill="#343437"/><path d="M30,20L140,100" stroke="#c33" stroke-width="3"/>';
  return sharp(Buffer.from(`<svg width="160" height="120">${table}${SHAPES[id]}</svg>`))
    .png()
    .toBuffer();
};

/** The camera shows `pictures` in turn, and stays on the last. */
function watching(pictures) {
  const read = [];
  const watch = new HandWatch({
    eye: { capture: async () => ({ id: pictures.length > 1 ? pictures.shift() : pictures[0] }) },
    run: { bus: { call: (_, __, comparison) => compare(comparison, draw) } },
    wait: async () => undefined,
  });
  async function survey(capture) {
    const frame = await capture();
    read.push(frame.id);
    return { frame, perspective: { pxPerMm: 1 } };
  }
  return { read, look: () => watch.unhindered(survey) };
}

beforeAll(() => loadOpenCv());

test('the first look waits until nothing moves', async () => {
  const { read, look } = watching(['hand', 'nearer', 'hand', 'pile']);
  await look();
  expect(read).toEqual(['pile']);
});

test('a hand that comes during a reading is waited for, and the pile is read again', async () => {
  const { read, look } = watching(['pile', 'pile', 'hand', 'hand', 'hand', 'pile']);
  await look();
  expect(read).toEqual(['pile', 'pile']);
});

test('a hand that stays pauses the job', async () => {
  const { read, look } = watching(['pile', 'pile', 'pile', 'hand']);
  await look();
  await expect(look()).rejects.toThrow('A hand stays');
  expect(read).toEqual(['pile']);
});
