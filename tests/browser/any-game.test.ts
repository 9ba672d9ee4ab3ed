// A game that the console has no code for, and one that the lab lacks.
import { expect, test } from 'vitest';
import { z } from 'zod';
import { api, openConsole } from './page.ts';

const { page, press, shows, hasPicture, audit, tolerate, fitsWidth } = await openConsole();
const { games } = await (await api('games')).json();

const withGames = (list) => page.route('**/api/games', (route) => route.fulfill({ json: { games: list } }));

test('a game from outside is played by clicking in the picture, in its own words', async () => {
  await page.goto('/');
  await page.getByRole('region', { name: 'Noughts and crosses' }).getByRole('link').click();
  await hasPicture('#camera');
  await audit('form');
  await press('Start');
  await shows('#job-state', 'Your move. Draw a cross.');
  await page.locator('.camera .tappable').click();
  await shows('#story', /Drew the grid.*You drew a cross.*The robot drew a nought.*Your move/s);
  await audit('turn');
  // A pause that came before the job had heard the button would fail that request.
  const [heard] = await Promise.all([page.waitForResponse('**/api/rigs/sim/resume'), press('I have moved')]);
  expect(heard.status()).toBe(200);
  await press('Pause');
  await shows('#job-state', 'Paused');
  await press('Resume');
  await shows('#job-state', 'Your move');
  await press('Pause');

  await page.getByLabel('The simulator').check();
  await press('Start');
  await press('Give it up');
  await shows('#job-state', /The robot has won|It is a draw/);
  await page.setViewportSize({ width: 360, height: 700 });
  await fitsWidth();
  await page.getByRole('link', { name: 'Details' }).click();
  await shows('.steps', /Drew the grid.*The robot drew a nought/s);
  await hasPicture('#key-frame');
});

test('its form follows the schema of its settings, and sends only what was changed', async () => {
  const own = z.object({
    firstMove: z.enum(['person', 'robot']).default('person').describe('<b>Who</b> begins.'),
    level: z.int().min(1).max(9).default(5),
    isTimed: z.boolean().optional(),
    player: z.string().optional(),
  });
  const settings = z.toJSONSchema(z.object({ own: own.optional() }), { io: 'input' });
  await withGames([{ ...games.at(-1), settings }]);
  await page.route('**/api/rigs/sim/jobs', (route) => route.fulfill({ json: {} }));
  await page.goto('/#noughts-and-crosses');
  await page.reload();
  await shows('form', '<b>Who</b> begins.');
  await page.getByRole('group', { name: 'First move' }).getByLabel('Robot').check();
  await page.getByLabel('Level').fill('7');
  await page.getByLabel('Player').fill('12');
  const [request] = await Promise.all([page.waitForRequest('**/api/rigs/sim/jobs'), press('Start')]);
  expect(await request.postDataJSON()).toEqual({
    game: 'noughts-and-crosses',
    own: { firstMove: 'robot', level: 7, player: '12' },
    opponent: 'person',
    replaces: null,
  });
});

test('many games do not push Stop out of view', async () => {
  await withGames(Array.from({ length: 12 }, (_, at) => ({ ...games.at(-1), name: `g${at}`, family: `g${at}` })));
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('/#g11');
  await page.reload();
  await shows('main', 'Play Noughts');
  await fitsWidth();
});

test('a game that the lab lacks has no page, but its jobs are in the history', async () => {
  await withGames(games.slice(0, -1));
  await page.goto('/#noughts-and-crosses');
  await page.reload();
  await shows('main', 'There is no such page');
  await page.goto('/#history');
  await page.locator('.jobs li:first-child a', { hasText: 'Noughts and crosses' }).click();
  await hasPicture('#key-frame');
});

test("a failure's buttons follow from its remedy, and one that was stored without any is shown as it is", async () => {
  await page.unrouteAll();
  const status = await (await api('status')).json();
  const [rig] = status.rigs;
  async function pauseWith(error) {
    const job = { ...rig.job, state: 'paused', outcome: undefined, error };
    await page.route('**/api/status', (route) =>
      route.fulfill({ json: { ...status, rigs: [{ ...rig, pose: undefined, job }] } }),
    );
    await page.reload();
  }
  await page.goto('/#noughts-and-crosses');
  await pauseWith({ code: 'not-calibrated', message: 'Run "tablehand calibrate".' });
  await shows('.job-status', /^Paused. Run "tablehand calibrate".\s+Resume$/);
  await pauseWith({ code: 'not-calibrated', message: 'No model.', remedy: [{ action: 'calibrate' }] });
  await shows('.job-status', /No model. Calibrate under Set up.*Set up the rig/s);
  await pauseWith({ code: 'confirm-homing', message: 'Z is unknown.', remedy: [{ action: 'home-empty-bed' }] });
  await shows('.job-status', 'The bed is empty: home');

  tolerate(/409.*resume/);
  const error = { code: 'wrong-tool', message: 'Swap them.', remedy: [{ action: 'fit', of: 'suction' }] };
  await page.route('**/api/rigs/sim/resume', (route) => route.fulfill({ status: 409, json: { error } }));
  await press('Resume');
  await page.getByRole('button', { name: 'The suction tool is on' }).waitFor();
});
