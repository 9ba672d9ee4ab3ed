import { chromium, type Page } from 'playwright-core';
import { injectFaults } from '../../contracts/subjects/index.ts';
import { GAME_FOLDERS } from '../../games/index.ts';
import { loadGames } from '../../lib/games/load.ts';
import { shippedFile } from '../../lib/system/installation.ts';
import { findProgram } from '../../lib/system/programs.ts';
import { quietBus, startPrivateLab } from '../benchmarks/labs/private-lab.ts';

await loadGames(GAME_FOLDERS);

const PATIENCE_MS = 300_000;

async function tellRig(page: Page, route: string, data: object = {}): Promise<void> {
  const response = await page.request.post(`/api/rigs/sim/${route}`, { data, timeout: PATIENCE_MS });
  if (!response.ok()) throw new Error(await response.text());
}

/** Each brings the console to the moment that its picture shows. Calibration is last, since it changes the rig. */
const SCENES: Record<string, (page: Page, natsUrl: string) => Promise<void>> = {
  async puzzles(page) {
    await page.goto('/#puzzles');
    await page.locator('#camera[src]').waitFor();
    await tellRig(page, 'jobs', { game: 'unruly', preset: '8x8dn', seed: 7 });
    await page.getByText(/Playing: [2-9]\d of/).waitFor();
  },
  async console(page) {
    const id = 'e5 e4 g4 f5 d3 d6';
    await tellRig(page, 'jobs', { game: 'gomoku', id, seed: 1, gomoku: { size: 9, level: 4 }, opponent: 'simulated' });
    await page.goto('/#gomoku');
    await page.locator('.moves li').nth(2).waitFor();
    await page.locator('.camera .ring').waitFor();
  },
  async sticks(page) {
    await tellRig(page, 'jobs', { game: 'sticks', seed: 3, sticks: { count: 12 } });
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.goto('/#sticks');
    await page.getByText('Step through this pile').click();
    await page.getByLabel('Next lift').waitFor();
    await page.locator('.picture img').evaluate((image: { decode(): Promise<void> }) => image.decode());
  },
  async 'set-up'(page, natsUrl) {
    await tellRig(page, 'jobs', { game: 'unruly', seed: 1 });
    // A perfect machine would leave no residual to show.
    const bus = await quietBus(natsUrl);
    await bus.call(injectFaults, { rig: 'sim' }, { lostStepRate: 0.005 }).finally(() => bus.close());
    for (const route of ['pause', 'touch-markers', 'calibrate']) await tellRig(page, route);
    await page.goto('/#set-up/calibration');
    await page.locator('#camera[src]').waitFor();
    await page.getByRole('img', { name: 'Done' }).nth(6).waitFor();
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES);
if (names.some((name) => !SCENES[name])) {
  console.error(`Usage: scripts/screenshots [${Object.keys(SCENES).join('] [')}]`);
  process.exit(2);
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? findProgram('chromium') });
const lab = await startPrivateLab(['--sim-speed=3', '--live-fps=2']);
try {
  for (const name of names) {
    const page = await browser.newPage({ baseURL: lab.consoleUrl, viewport: { width: 1280, height: 760 } });
    page.setDefaultTimeout(PATIENCE_MS);
    await SCENES[name]!(page, lab.natsUrl);
    await page.screenshot({ path: shippedFile('docs', 'pictures', `${name}.jpg`), quality: 85 });
    console.log(`docs/pictures/${name}.jpg`);
    // Refused if no job is running, which is as good.
    await page.request.post('/api/rigs/sim/pause', { timeout: PATIENCE_MS });
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), lab.close()]);
}
