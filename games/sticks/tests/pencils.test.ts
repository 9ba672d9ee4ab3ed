// Real sticks are not plain rods: they have points, erasers, print and bands, and lie side by side among other things.
import { createCanvas } from '@napi-rs/canvas';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { loadOpenCv } from '../../../lib/imaging/opencv.ts';
import { seededDice } from '../../../lib/specimens/dice.ts';
import { compareWithTruth } from '../bench/piles.ts';
import { KINDS, paintRod } from '../pictures/rods.ts';
import { paintClutter, paintTable } from '../pictures/table.ts';
import { lengthOf, meetingOf } from '../rules/segments.ts';
import { readPile } from '../see/read.ts';

const LAMP = { cast: [0.4, 0.5], shadow: 0.3, softness: 0.4, gloss: 0.2 };
const [PAPER, SLATE] = [
  [0.82, 0.83, 0.8],
  [0.4, 0.37, 0.42],
];

/** Each stick is the x and y of its two ends. */
const ALONE = [[120, 420, 560, 130]];
const TOUCHING = [
  [130, 280, 600, 280],
  [640, 302, 170, 302],
];
const THREE_TOUCHING = [...TOUCHING, [120, 324, 590, 324]];
const CROSSED = [
  [120, 150, 600, 330],
  [200, 480, 520, 90],
  [620, 470, 130, 370],
];

async function photographed(kind, widthPx, ends, table, seed) {
  const [dice, canvas] = [seededDice(seed), createCanvas(760, 570)];
  const pen = canvas.getContext('2d');
  const sticks = ends.map(([x, y, ...b], id) => ({ id, a: [x, y], b }));
  paintTable(pen, dice, 'grey', table);
  paintClutter(pen, dice, sticks, widthPx, LAMP);
  const finishOf = KINDS[kind].set(dice);
  for (const stick of sticks)
    paintRod(pen, { ...stick, ...finishOf(lengthOf(stick) / widthPx), widthPx, heightPx: widthPx / 2 }, LAMP);
  const crossings = sticks.flatMap((top) =>
    sticks
      .slice(0, top.id)
      .flatMap((bottom) => (meetingOf(top, bottom).apart ? [] : { top: top.id, bottom: bottom.id })),
  );
  return { photo: await sharp(canvas.toBuffer('image/png')).blur(0.7).jpeg().toBuffer(), truth: { sticks, crossings } };
}

beforeAll(() => loadOpenCv());

test.each([
  ['a pencil', 'pencils', 24, ALONE, PAPER],
  ['two pencils that touch', 'pencils', 22, TOUCHING, SLATE],
  ['three pencils that touch', 'pencils', 22, THREE_TOUCHING, SLATE],
  ['crossed pencils', 'pencils', 22, CROSSED, PAPER],
  ['crossed skewers', 'skewers', 7, CROSSED, SLATE],
  ['crossed Mikado sticks', 'mikado', 9, CROSSED, SLATE],
])('%s, among other things', async (_, kind, widthPx, ends, table) => {
  for (const seed of [1, 2, 3]) {
    const { photo, truth } = await photographed(kind, widthPx, ends, table, seed);
    const counts = compareWithTruth(await readPile(photo), truth);
    expect(counts, `seed ${seed}`).toMatchObject({ found: ends.length, extra: 0, judged: truth.crossings.length });
  }
});
