import { expect } from 'vitest';
import { dealTable, inspectWorld } from '../../contracts/subjects/index.ts';
import { judgeTable } from '../../games/puzzles/subjects.ts';
import { teachInConsole } from './teaching.ts';

export const MOST_ACTIONS = 25;

/**
 * Counts every click and every key on the page, Control among them. Pasting is real, and goes through the clipboard.
 * `more` counts what is done where no listener hears it.
 */
export async function countingActions(page) {
  let actions = 0;
  await page.exposeFunction('countAction', () => void actions++);
  await page.addInitScript(
    `for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => countAction(), true)`,
  );
  return {
    total: () => actions,
    more: (count) => void (actions += count),
    async paste(text) {
      const elsewhere = await page.context().browser().newPage();
      await elsewhere.setContent('<input>');
      await elsewhere.fill('input', text);
      for (const keys of ['Control+A', 'Control+C']) await elsewhere.keyboard.press(keys);
      await elsewhere.close();
      await page.keyboard.press('Control+V');
    },
  };
}

/** From the console's first page to a solved puzzle, on a printer behind OctoPrint. */
export async function connectAndSolve(
  page,
  actions,
  { address, octoPrint, machine, puzzle, seen = async () => undefined },
) {
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const open = (name) =>
    page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name, exact: true }).click();
  await machine.bus.call(dealTable, { rig: 'sim' }, { game: 'unruly', seed: 1, ...puzzle });

  await open('Connect');
  await page.locator('input:focus').waitFor();
  await actions.paste(address);
  await page.keyboard.press('Enter');
  await page.getByLabel('API key').waitFor();
  await seen('key');
  await press('Ask OctoPrint for a key');
  await octoPrint.allowKey();
  actions.more(1);

  await page.locator('#found', { hasText: /OctoPrint.*Marlin/ }).waitFor();
  await seen('found');
  await page.getByRole('combobox', { name: 'Machine' }).selectOption('ender-3');
  actions.more(2);
  // A real webcam is always running; the simulator's takes a while to wake.
  await fetch(`http://127.0.0.1:${machine.cameraPort}/snapshot.jpg`).then((picture) => picture.arrayBuffer());
  await press('Connect');
  await page.locator('#rig-state', { hasText: 'ender-3: idle' }).waitFor();
  await seen('connected');

  await teachInConsole(page, machine.bus);
  await seen('taught');
  await open('Puzzles');
  await press('Solve what is on the table');
  const outcome = page.locator('#job-state', { hasText: /Solved|Paused/ });
  expect(await outcome.innerText({ timeout: 400_000 })).toMatch(/Solved with \d+ taps/);
  await seen('solved');

  expect(await machine.bus.call(judgeTable, { rig: 'sim' }, {})).toEqual({ solved: true });
  expect((await machine.bus.call(inspectWorld, { rig: 'sim' }, {})).collisions).toEqual([]);
  expect(actions.total()).toBeLessThanOrEqual(MOST_ACTIONS);
}
