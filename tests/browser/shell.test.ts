// What holds on every page: Stop, the clean-ups, and that nothing is lost unasked.
import { expect, test } from 'vitest';
import { eventually } from '../support/broker.ts';
import { api, openConsole } from './page.ts';

const { page, press, shows, hasPicture, tolerate, audit, fitsWidth } = await openConsole();

const get = async (path) => (await api(path)).json();
const goTo = (hash) => page.evaluate(`location.assign('${hash}')`);

async function stopWorks() {
  await press('Stop');
  await shows('#alert', /Stopped/);
  await press('Reset');
  await shows('#alert', /^$/);
}

async function pausedJob() {
  const { job } = await (await api('rigs/sim/jobs', { game: 'gomoku', gomoku: { size: 9 } })).json();
  await api('rigs/sim/pause', {});
  await page.reload();
  await shows('#rig-state', /paused/);
  return job;
}

test('a page that is left closes its sockets', async () => {
  const sockets = [];
  page.on('websocket', (socket) => sockets.push(socket));
  await page.goto('/');
  for (const name of ['puzzles', 'gomoku', 'monitor', 'sticks']) {
    await goTo(`#${name}`);
    await page.locator(`.${name}-page`).waitFor();
    await (name === 'monitor' ? shows('#bus-state', 'live') : hasPicture('#camera'));
  }
  await goTo('#stages');
  const open = () => sockets.filter((socket) => !socket.isClosed()).map((socket) => socket.url().split('/api/')[1]);
  await eventually(() => expect(open()).toEqual(['events']));
  expect(sockets.length).toBeGreaterThan(4);
});

test('Stop works at a malformed address, and on a page that has failed', async () => {
  await goTo('#stages/%E0');
  await page.reload();
  await shows('main', 'There is no such page');
  await shows('#rig-state', /sim/);
  await stopWorks();

  tolerate(/TypeError/);
  await page.route('**/api/jobs?*', (route) => route.fulfill({ json: {} }));
  await goTo('#history');
  await shows('main', 'This page has failed');
  await stopWorks();
  await page.unrouteAll();
  await goTo('#sticks');
  await shows('main', 'Clear a pile');
});

test('every button that starts a game asks before it ends a paused one', async () => {
  const job = await pausedJob();
  const buttons = [
    ['#start', 'Watch it play'],
    ['#start', 'Watch a puzzle'],
    ['#puzzles', 'Deal and solve'],
    ['#gomoku/new', 'Start the game'],
    ['#sticks', 'Drop and clear'],
  ];
  for (const [hash, button] of buttons) {
    await goTo(hash);
    await press(button);
    await shows('#alert', 'A game of Gomoku is paused');
    await press('Keep it');
  }
  expect((await get(`jobs/${job}`)).state).toBe('paused');

  await press('Drop and clear');
  await audit('question');
  await press('Give it up');
  await eventually(async () => expect((await get(`jobs/${job}`)).error.code).toBe('superseded'));
  await press('Pause');
  await shows('#job-state', /Paused/);
});

test('a start that is refused leaves the table of the paused game as it lay', async () => {
  const job = await pausedJob();
  const refusals = [{ replaces: null }, { sticks: { count: 3 } }, { stoneMm: 12 }].map(async (more) => {
    return (await (await api('rigs/sim/jobs', { game: 'unruly', ...more })).json()).error.code;
  });
  expect(await Promise.all(refusals)).toEqual(['rig-busy', 'bad-input', 'bad-input']);
  await api('rigs/sim/resume', {});
  await eventually(async () => expect((await get(`jobs/${job}`)).state).not.toBe('running'));
  expect((await get(`jobs/${job}`)).match.board.size).toBe(9);
  await api('rigs/sim/gomoku/actions', { type: 'resign' });
});

test('the history deletes pictures and jobs once a person has agreed, but not the paused job', async () => {
  const [{ job: ended }] = (await get('jobs?limit=1')).jobs;
  const paused = await pausedJob();
  const thumbnail = `a[href="#history/${ended}"] img`;
  await goTo('#history');
  await hasPicture(thumbnail);
  await goTo(`#history/${ended}`);
  await hasPicture('#key-frame');
  await press('Delete pictures…');
  await shows('.pruner', /Delete \d+ pictures? of 1 job/);
  await audit('pictures');
  await press('Yes, delete');
  await shows('.picture', 'no longer kept');

  await page.setViewportSize({ width: 360, height: 740 });
  await goTo('#history');
  await shows('.jobs', 'robot won');
  expect(await page.locator(thumbnail).count()).toBe(0);
  await page.getByRole('combobox', { name: 'Jobs that ended' }).selectOption('At any time');
  await press('Delete whole jobs…');
  await press('Keep them');
  expect((await get(`jobs/${ended}`)).state).toBe('ended');
  await press('Delete whole jobs…');
  await shows('.pruner', /for good/);
  await fitsWidth();
  await audit('jobs');
  await press('Yes, delete');
  await shows('.pruner', /Deleted \d+ jobs/);
  await eventually(async () => expect(await page.locator(`a[href="#history/${ended}"]`).count()).toBe(0));
  await page.locator(`a[href="#history/${paused}"]`).waitFor();
  await api('rigs/sim/gomoku/actions', { type: 'resign' });
});

test('a disk that runs low is told of on every page', async () => {
  const disk = { state: 'low', freeBytes: 1.2e9, reserveBytes: 5e8 };
  const status = await get('status');
  await page.route('**/api/status', (route) => route.fulfill({ json: { ...status, disk } }));
  await goTo('#puzzles');
  await shows('#disk', /1.2 GB free.*refused below 500 MB.*under History/);
});

test('a stop that the machine has not confirmed is never called stopped', async () => {
  const status = await get('status');
  const error = { code: 'not-stopped', message: 'It may still be moving; cut its power.' };
  const rigs = [{ ...status.rigs[0], state: 'moving', pendingStop: { reason: 'a person asked', error } }];
  await page.route('**/api/status', (route) => route.fulfill({ json: { ...status, rigs } }));
  await shows('#alert', /not confirmed.*cut its power.*Reset/s);
  expect(await page.locator('body').innerText()).not.toMatch(/stopped/i);
  expect(await page.getByRole('button', { name: 'Deal and solve' }).isDisabled()).toBe(true);
});
