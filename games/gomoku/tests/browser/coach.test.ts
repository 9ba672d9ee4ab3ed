import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { api, openConsole } from '../../../../tests/browser/page.ts';
import { parseGame } from '../../rules/formats/formats.ts';

const { page, press, shows, audit, fitsWidth, tolerate } = await openConsole();
const click = (point) => page.locator(`[role=grid][aria-readonly=false] [data-point=${point}] .target`).click();

/** White overlooks black's five, black overlooks it too, and white does so again. */
const GAME = 'h8 g8 i8 g9 j8 h9 k8 a1 a15 o1 l8';

test('a record is reviewed, its proofs are stepped through, and its blunders become exercises', async () => {
  await page.goto('/#gomoku/review');
  tolerate(/Failed to load/);
  await page.getByLabel('Moves, or SGF').fill('h8 h8');
  await press('Review');
  await shows('form .notice', 'occupied');
  await page.getByLabel('Moves, or SGF').fill(GAME);
  await press('Review');
  await shows('#summary', "Black won after 11 moves. The move that lost was white's o1, move 10.");
  await shows('#turn', 'This lets black make five in a row at l8.');
  await audit('review');
  await press('Show how black wins');
  await shows('#turn', 'Black makes five in a row.');
  await press('Back to the game');

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download SGF').click()]);
  expect(parseGame(await text(await download.createReadStream()))).toEqual(parseGame(GAME));

  await page.getByRole('button', { name: /^Practise black's/ }).click();
  await page.reload();
  // How many smaller mistakes come first depends on how far the search got.
  while (!(await page.locator('#turn').innerText()).includes('win in 1 move')) await press('Next');
  await click('l8');
  await shows('#turn', 'Solved');
});

test('a generated win is solved on a phone', async () => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.evaluate('Math.random = () => 0.25');
  const answered = page.waitForResponse('**/api/gomoku/exercise');
  await page.getByLabel('Forced wins').check();
  const { solution } = await (await answered).json();
  await shows('#turn', 'win in 3 moves');
  await click(solution[0]);
  await shows('#turn', `answers at ${solution[1]}`);
  await audit('exercise');
  await click(solution[2]);
  await shows('#turn', `answers at ${solution[3]}`);
  await click(solution[4]);
  await shows('#turn', 'Solved');
  await fitsWidth();
});

test('a game on the rig is reviewed, and a photo of it opens on the analysis board', async () => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('/#gomoku');
  await api('rigs/sim/jobs', { game: 'gomoku', id: 'a1 d5 a9 e5 i1 f5 i9 g5', gomoku: { size: 9, thinkMs: 50 } });
  await shows('#turn', 'Your turn');
  const buffer = Buffer.from(await (await api('rigs/sim/camera.jpg')).arrayBuffer());
  await click('c5');
  await shows('#turn', 'The robot has won');
  await audit('ended');
  await press('Review');
  await shows('#summary', 'White won after 2 moves.');

  await page.getByRole('link', { name: 'Analysis', exact: true }).click();
  await page.getByLabel('Upload a photo').setInputFiles({ name: 'p.jpg', mimeType: 'image/jpeg', buffer });
  await page.getByRole('gridcell', { name: 'g5, white' }).waitFor();
  await shows('.candidates', 'Loses within 1 move');
  await page.getByLabel('Removes').check();
  await click('g5');
  await page
    .getByRole('gridcell', { name: /^[cg]5, empty, the engine's choice/ })
    .first()
    .waitFor();
  await page.getByLabel('Plays').check();
  await page.locator('.candidates button').first().click();
  await shows('#turn', 'White to move');
});
