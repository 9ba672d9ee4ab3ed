import { chromium } from 'playwright-core';
import { afterAll, expect } from 'vitest';
import { findProgram } from '../../services/runtime/programs.ts';
import { eventually } from '../support/broker.ts';

/** A page for the tests of one file, which fails if a script throws. `complaints` gathers the console's errors too. */
export async function openConsole() {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? findProgram('chromium') });
  const page = await browser.newPage();
  const [scriptErrors, complaints] = [[], []];
  page.setDefaultTimeout(90_000);
  page.on('pageerror', (error) => scriptErrors.push(error));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  afterAll(async () => {
    await browser.close();
    expect(scriptErrors).toEqual([]);
  });
  return {
    page,
    complaints,
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    shows: (selector, text) => eventually(async () => expect(await page.locator(selector).innerText()).toMatch(text)),
    hasPicture: (selector) =>
      eventually(async () =>
        expect(await page.locator(selector).evaluate((image) => image.naturalWidth)).toBeGreaterThan(0),
      ),
  };
}
