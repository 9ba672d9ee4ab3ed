import { buffer, text } from 'node:stream/consumers';
import { beforeAll, expect, test } from 'vitest';
import { CLI, run } from '../../../../scripts/benchmarks/labs/private-lab.ts';
import { lab, openConsole } from '../../../../tests/browser/page.ts';
import { killGateway } from '../../../../tests/browser/processes.ts';
import { eventually } from '../../../../tests/support/broker.ts';
import { labelsInZip } from '../../../../tests/support/cases.ts';
import { printPoints } from '../../rules/formats/move-list.ts';
import { parseSgf } from '../../rules/formats/sgf.ts';

const { page, press, shows, hasPicture, audit, tolerate, fitsWidth, fitsFingers } = await openConsole();
let photo;

beforeAll(() => page.goto('/#gomoku/new'));

const cells = (name) => page.getByRole('gridcell', { name });
const handIsFree = () => page.locator('[role=grid][aria-readonly=false]').waitFor();

/** Well off the centre, as a finger does. */
async function click(point) {
  await handIsFree();
  const { x, y, width, height } = await page.locator(`[data-point=${point}] .target`).boundingBox();
  await page.mouse.click(x + 0.85 * width, y + 0.85 * height);
}

test('a game outlasts a restart of the gateway, and the page says so meanwhile', async () => {
  await audit('new game');
  // The form begins with the settings of whichever game was last.
  for (const label of ['The robot', 'None', 'Black', 'On a button'])
    await page.getByLabel(label, { exact: true }).check();
  await page.getByLabel('Moves to start from').fill('c3 a9 d4 c9 e5 e9');
  await press('Start the game');
  await shows('#turn', /Your turn/);
  photo = Buffer.from(await (await fetch(`${lab.consoleUrl}/api/rigs/sim/camera.jpg`)).arrayBuffer());

  tolerate(/Failed to load|WebSocket/);
  const restart = await killGateway();
  await shows('#alert', /Connection lost/);
  await shows('#rig-state', /unknown/);
  expect(await cells(/, (black|white)/).count()).toBe(6);
  await audit('connection lost');
  restart();
  await shows('#rig-state', /playing/);
  await page.locator('.camera .veil').waitFor({ state: 'detached' });
  await shows('#alert', /^$/);
});

test('the board, Stop and every button fit a 320x240 panel', async () => {
  await page.setViewportSize({ width: 320, height: 240 });
  const buttons = ['Stop', 'I have moved', 'Hint', 'Resign'].map((name) => page.getByRole('button', { name }));
  for (const part of [page.getByRole('grid'), page.locator('#turn'), ...buttons]) {
    const { x, y, width, height } = await part.boundingBox();
    expect([x >= 0, y >= 0, x + width <= 320, y + height <= 240, height >= 24]).not.toContain(false);
  }
});

test('a visitor puts a wrong stone right, takes a hint, wins by keyboard and keeps the game', async () => {
  await page.setViewportSize({ width: 1280, height: 720 });
  // The second tap comes while the hand is still busy with the first.
  let letGo;
  const isLetGo = new Promise((resolve) => (letGo = resolve));
  let errands = 0;
  page.on('response', (response) => (errands += Number(response.url().endsWith('/gomoku/hand'))));
  await page.route('**/gomoku/hand', (route) => isLetGo.then(() => route.continue()));
  await click('f6');
  await click('h2');
  expect(await cells(/not in the game/).count()).toBe(2);
  letGo();
  await eventually(() => expect(errands).toBe(2));
  await page.unrouteAll();
  await page.reload();
  await eventually(async () => expect(await cells(/^(f6|h2), black, not in the game/).count()).toBe(2));
  await press('I have moved');
  await shows('#turn', /Put the board right.*f6 and h2/s);
  expect(await cells(/should be empty/).count()).toBe(2);
  expect(await page.locator('.camera .ring').count()).toBe(2);
  await click('h2');

  // The open four leaves the robot one end to block, and the hint is the other.
  await cells(/^(b2|g7), white, move 8, last move/).waitFor();
  await shows('#assessment', 'You can force a win with the next move.');
  const open = (await cells('b2, empty').count()) === 1 ? 'b2' : 'g7';
  await press('Hint');
  await shows('#turn', `Hint: ${open} wins at once.`);

  await handIsFree();
  const keys = open === 'b2' ? Array(6).fill('ArrowLeft') : ['PageUp', 'ArrowLeft', 'ArrowDown', 'ArrowDown'];
  await page.locator('[role=gridcell][tabindex="0"]').focus();
  for (const key of [...keys, 'Enter']) await page.keyboard.press(key);
  await cells(`${open}, black, not in the game`).waitFor();
  await press('I have moved');
  await shows('#turn', /You have won/);
  expect(await cells(/winning line/).count()).toBe(5);

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download SGF').click()]);
  const { stones, outcome } = parseSgf(await text(await download.createReadStream()));
  expect([printPoints(stones.slice(6)), outcome]).toEqual([open === 'b2' ? 'f6 g7 b2' : 'f6 b2 g7', 'black']);

  // The command line shows the same game.
  const { stdout } = await run(CLI, ['gomoku', 'show', `--nats-url=${lab.natsUrl}`]);
  expect(stdout).toContain('   9 O . O . O . . . .\n');
  expect(stdout).toContain('   5 . . . . # . . . .\n');
  expect(stdout).toMatch(/Moves: f6 .*\nYou have won/);
});

test('on a phone, an earlier move can be looked at, and a photo of the board gets its move', async () => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.getByRole('button', { name: /f6$/ }).click();
  await eventually(async () => expect(await cells(/, (black|white)/).count()).toBe(7));
  await press('Back to the game');
  await cells(/move 9/).waitFor();
  await fitsWidth();
  await fitsFingers();

  await page.getByLabel('Upload a photo').setInputFiles({ name: 'p.jpg', mimeType: 'image/jpeg', buffer: photo });
  await shows('#photo-note', '9x9 Gomoku, black to move. Hint:');
  await hasPicture('.photo img');

  const saving = page.getByRole('button', { name: 'Save as a labelled case' }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), saving]);
  expect(labelsInZip(await buffer(await download.createReadStream()))).toMatchObject([{ game: 'gomoku' }]);
});

test('who is to move is chosen for one photo, and not for the next', async () => {
  await page.getByRole('group', { name: 'To move' }).getByLabel('White').check();
  await shows('#photo-note', 'white to move');
  await page.getByLabel('Upload a photo').setInputFiles({ name: 'q.jpg', mimeType: 'image/jpeg', buffer: photo });
  await shows('#photo-note', 'black to move');
  expect(await page.getByLabel('By count').isChecked()).toBe(true);
});
