import sharp from 'sharp';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../../lib/geometry/random.ts';
import { showPuzzle } from '../../bench/played-puzzle.ts';
import { SAMPLES_BY_KIND } from '../../bench/samples.ts';
import { desktop, read } from '../../tests/app-pictures.ts';
import { solve } from '../../think/solve.ts';
import { parsePuzzle } from '../../think/text-formats.ts';
import { parseId } from '../rules.ts';

const { ids } = SAMPLES_BY_KIND.get('loopy/tilings');
const ofType = (type) => ids.find((id) => id.includes(`t${type}:`));

async function pictured(id, progress) {
  const { canvas, marks } = await showPuzzle(desktop, 'loopy/tilings', id, progress, seededRandom(1));
  return { marks, image: sharp(canvas.rgb, { raw: { ...canvas, channels: 3 } }).png() };
}

// With one cell out of place, the clues would have no solution.
test.each(ids)('%s is recognised, spelt as it was dealt, and has one solution', (id) => {
  expect(parsePuzzle(id)).toMatchObject({ game: 'loopy', id });
  const { solution, gestures } = solve({ game: 'loopy', id }, 20_000);
  expect(gestures.length).toBeGreaterThan(2);
  expect(solve({ game: 'loopy', id, marks: solution }, 20_000).gestures).toEqual([]);
});

test('a honeycomb under way is read with its lines and crosses', async () => {
  const { marks, image } = await pictured(ofType(2), { share: 0.5, noteRate: 0.3 });
  expect(await read(image, { game: 'loopy' })).toMatchObject({ id: ofType(2), marks });
});

test('a Penrose patch is read under an ID that draws the same puzzle', async () => {
  const drawingOf = (id) => {
    const { clues, tiling } = parseId(id);
    return tiling.cells.map((cell, at) => ({ clue: clues[at], corners: cell.flat().reduce((sum, one) => sum + one) }));
  };
  const { image } = await pictured(ofType(11), { share: 0 });
  const [seen, dealt] = [(await read(image, { game: 'loopy' })).id, ofType(11)].map(drawingOf);
  expect(seen).toHaveLength(dealt.length);
  for (const { clue, corners } of dealt) expect(seen).toContainEqual({ clue, corners: expect.closeTo(corners, 0) });
});
