import { buffer } from 'node:stream/consumers';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { openConsole, slowDown } from '../../../../tests/browser/page.ts';
import { labelsInZip } from '../../../../tests/support/cases.ts';
import { blankPicture } from '../../../../tests/support/photos.ts';
import { puzzleNames } from '../../schemas/names.ts';
import { BLOT, blottedSolo } from './blotted.ts';

const { page, press, shows, record, upload, hasPicture, tolerate, audit, fitsWidth } = await openConsole();

beforeAll(() => page.goto('/#puzzles'));

test('a visitor chooses one of the puzzles by its picture, and sees it solved', async () => {
  await hasPicture('#camera');
  const chooser = page.getByRole('group', { name: 'Puzzle', exact: true });
  expect(await chooser.locator('label:has(input):has(svg)').count()).toBe(puzzleNames().length);
  await chooser.getByLabel('Keen').check();
  await page.keyboard.press('ArrowRight');
  await shows('.chooser small', /^Light Up\./);
  await audit('chooser');
  await slowDown();
  const hasShown = await record('#job-state');
  await press('Deal and solve');
  await hasShown(/Playing/);
  await shows('#job-state', /Solved with \d+ taps/);
  await shows('main', 'Light Up, 7 × 7');
  expect(await page.getByLabel('Progress').evaluate((bar) => bar.value)).toBe(1);
  const solution = await page.request.get(await page.locator('.solution image').getAttribute('href'));
  expect((await sharp(await solution.body()).metadata()).format).toBe('jpeg');
});

test('a blotted clue in an uploaded photo is asked about, and a correction solves the puzzle', async () => {
  tolerate(/(400|422).*api\/(solve|frames)/);
  await upload(await blottedSolo());
  const question = page.getByRole('group', { name: BLOT.place });
  await question.getByLabel('Something else').fill('33');
  await audit('doubt');
  await press('Solve again');
  await shows('#photo-note', 'Row 1, column 2 cannot be "33" in this puzzle. It can be 1, 2, 3, 4, 5, or 6.');

  await question.getByLabel('Something else').fill(BLOT.clue);
  await press('Solve again');
  await shows('#photo-note', /Solo, 6 × 6: solved/);
  await shows('.facts', BLOT.id);
  await hasPicture('.picture img[alt*=answer]');

  await page.getByLabel('Just a hint').check();
  await question.getByLabel('Something else').fill(BLOT.clue);
  await press('Solve again');
  await shows('#photo-note', /Solo, 6 × 6\. Row \d, column \d must be \d/);
  await hasPicture('.picture img[alt*=hint]');

  const [download] = await Promise.all([page.waitForEvent('download'), press('Save as a labelled case')]);
  expect(labelsInZip(await buffer(await download.createReadStream()))).toMatchObject([{ game: 'solo', id: BLOT.id }]);
});

test('a photo of nothing gets its reason, on a phone too', async () => {
  tolerate(/422.*api\/solve/);
  await page.setViewportSize({ width: 360, height: 700 });
  await upload(await blankPicture());
  await shows('#photo-note', /No grid was found/);
  expect(await page.getByAltText('the answer').count()).toBe(0);
  await fitsWidth();
  await press('Back to the rig');
  await hasPicture('#camera');
  await fitsWidth();
});

test('a pasted puzzle gets a hint, and so does a program that sends its marks', async () => {
  await page.reload();
  const box = page.getByRole('form', { name: 'Paste a puzzle' });
  await box.getByRole('textbox').fill('1:001110');
  await box.getByLabel('Just a hint').check();
  await press('Solve this text');
  await shows('.paste', /must be the middle of a domino/);

  const puzzle = { game: 'tents', id: '3x2:_ac,1,0,1,0,2', marks: ['.A.', '...'] };
  const reply = await page.request.post('/api/puzzles/hint', { data: { puzzle } });
  expect((await reply.json()).hint).toMatchObject({ kind: 'mistake', at: [1.5, 0.5] });
});

test('a typed Sudoku, a seed ID and a saved game are solved in the paste box, and a broken link is explained', async () => {
  tolerate(/400.*api\/puzzles/);
  await page.reload();
  const box = page.getByRole('form', { name: 'Paste a puzzle' });
  async function paste(text, expected) {
    await box.getByRole('textbox').fill(text);
    await press('Solve this text');
    await shows('.paste', expected);
  }
  await paste('53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79', '5 3 4 6 7 8 9 1 2');
  await paste('sgtpuzzles:keen:4de#1', /Keen, 4 × 4: solved.*compare the clues/s);
  await paste('https://example.org/solo.html', 'to no one puzzle');
  const saved = 'SAVEFILE:1:S\nGAME:4:Solo\nCPARAMS:3:2x2\nDESC:9:a1d2b3d3a\nSTATEPOS:1:2\nMOVE:6:R0,0,2\n';
  await box
    .getByLabel('Or open a saved game')
    .setInputFiles({ name: 'a.sav', mimeType: '', buffer: Buffer.from(saved) });
  await shows('.paste', /Solo, 4 × 4: solved in 22 gestures.*has 1 move.*goes on from there/s);
  await audit('paste');
  await fitsWidth();
});
