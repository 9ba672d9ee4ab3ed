import { rounded } from '../../contracts/geometry.ts';
import { inspectWorld } from '../../contracts/subjects.ts';
import { findProgram } from '../../services/runtime/programs.ts';
import { quietBus, startPrivateLab } from './private-lab.ts';

const TARGET_S = 60;
const PATIENCE_MS = 300_000;

/** What the Start page says once the robot has made its first move in each kind of game. */
const FIRST_MOVES = { tap: /^Playing: [1-9]/, stone: /^Playing Gomoku: [1-9]/, stick: /; [1-9] lifted so far/ };

/** A visitor opens the console of a lab that has just started, with its defaults, and presses the one large button. */
export async function benchFirstRun() {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? findProgram('chromium'),
    args: ['--disable-gpu'],
  });
  const lab = await startPrivateLab();
  const bus = await quietBus(lab.natsUrl);
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    const began = performance.now();
    await page.goto(lab.consoleUrl);
    await page.getByRole('button', { name: 'Watch it play' }).click();
    const firstMoves: Record<string, { seconds: number; machineSeconds: number }> = {};
    for (const [move, words] of Object.entries(FIRST_MOVES)) {
      await page.locator('#job-state', { hasText: words }).waitFor();
      const seconds = rounded((performance.now() - began) / 1000, 1);
      const { machineMs } = await bus.call(inspectWorld, { rig: 'sim' }, {});
      firstMoves[move] = { seconds, machineSeconds: rounded(machineMs / 1000, 1) };
      console.error(`The first ${move}: after ${seconds} s.`);
    }
    return { firstMoves, passed: firstMoves.stick!.seconds <= TARGET_S };
  } finally {
    await Promise.all([bus.close(), browser.close()]);
    await lab.close();
  }
}
