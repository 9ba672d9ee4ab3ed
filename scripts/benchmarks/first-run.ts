import { rounded } from '../../contracts/messages/geometry.ts';
import { inspectWorld, jobJournal } from '../../contracts/subjects/index.ts';
import { findProgram } from '../../lib/system/programs.ts';
import { sleep } from '../../lib/work/waiting.ts';
import { withLab } from './labs/private-lab.ts';

const TARGET_S = 60;
const PATIENCE_MS = 300_000;

/** The journal's entry for a move in each kind of game, once the camera or the rig has confirmed it. */
const MOVES: Record<string, string> = { acted: 'tap', moved: 'stone', lifted: 'stick' };

/** A visitor opens the console of a lab that has just started, with its defaults, and presses the one large button. */
export async function benchFirstRun() {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? findProgram('chromium'),
    args: ['--disable-gpu'],
  });
  return withLab([], async (bus, lab) => {
    const page = await browser.newPage();
    const firstMoves: Record<string, number> = {};
    const began = performance.now();
    bus.subscribe(jobJournal, { rig: 'sim' }, ({ type }) => {
      if (MOVES[type]) firstMoves[MOVES[type]] ??= rounded((performance.now() - began) / 1000, 1);
    });
    await page.goto(lab.consoleUrl);
    await page.getByRole('button', { name: 'Watch it play' }).click();
    while (!firstMoves.stick && performance.now() - began < PATIENCE_MS) await sleep(100);
    const { machineMs } = await bus.call(inspectWorld, { rig: 'sim' }, {});
    return {
      secondsToFirst: firstMoves,
      machineSeconds: rounded(machineMs / 1000, 1),
      passed: Object.values(MOVES).every((move) => (firstMoves[move] ?? Infinity) <= TARGET_S),
    };
  }).finally(() => browser.close());
}
