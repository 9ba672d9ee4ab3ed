import { join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, expect, inject, onTestFinished, vi } from 'vitest';
import { injectFaults } from '../../contracts/subjects/index.ts';
import { connectBus } from '../support/broker.ts';

export const lab = inject('lab');

/** Each look at the page costs three processes some work. */
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 150 });

export const api = (path, body) =>
  fetch(`${lab.consoleUrl}/api/${path}`, {
    ...(body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }),
  });

export async function setSpeed(speed, rig = 'sim') {
  const bus = await connectBus(lab.operatorUrl);
  await bus.call(injectFaults, { rig }, { speed }).finally(() => bus.close());
}

/** For a test that watches a job as it goes. At full speed the job could end between two of the page's looks at it. */
export async function slowDown() {
  await setSpeed(10);
  onTestFinished(() => setSpeed(lab.speed));
}

/** Leaves the simulated rig free for the next file, however this one went. */
async function freeRig() {
  await api('rigs/sim/reset', {});
  await api('rigs/sim/pause', {});
  const { rigs } = await (await api('status')).json();
  if (rigs.find(({ rig }) => rig === 'sim')?.job?.state !== 'paused') return;
  // The console would ask about a paused job. Gomoku is the one game that can be ended at will.
  await api('rigs/sim/jobs', { game: 'gomoku', gomoku: { size: 9 } });
  await api('rigs/sim/pause', {});
  await api('rigs/sim/gomoku/actions', { type: 'resign' });
}

async function seriousFindings(page) {
  if (!(await page.evaluate('!!window.axe'))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"], preload: false })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}

/** For a person to look at: the page as it is, and on a phone in the dark. */
async function saveViews(page, name) {
  const path = join(process.env.SCREENSHOTS, name.replaceAll(/\W+/g, '-'));
  const size = page.viewportSize();
  const colorScheme = (await page.evaluate('matchMedia("(prefers-color-scheme: dark)").matches')) ? 'dark' : 'light';
  await page.screenshot({ path: `${path}.jpg` });
  await page.setViewportSize({ width: 375, height: 1000 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.screenshot({ path: `${path}.phone.jpg` });
  await page.setViewportSize(size);
  await page.emulateMedia({ colorScheme });
}

/**
 * A visitor with a browser profile of their own, for the tests of one file. A test fails if a script throws, if the
 * browser's console shows an error that it did not `tolerate`, or if axe finds something serious where it ends.
 */
export async function openConsole(options = {}) {
  const browser = await chromium.connect(inject('browser'));
  const page = await browser.newPage({ baseURL: lab.consoleUrl, ...options });
  const [complaints, tolerated] = [[], []];
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => complaints.push(String(error.stack)));
  page.on('console', (message) => {
    if (message.type() === 'error') complaints.push(`${message.text()} ${message.location().url}`);
  });
  async function audit(state = 'end') {
    if (process.env.SCREENSHOTS) await saveViews(page, `${expect.getState().currentTestName.slice(0, 30)} ${state}`);
    expect.soft(await seriousFindings(page)).toEqual([]);
  }

  afterEach(async () => {
    const patterns = tolerated.splice(0);
    expect.soft(complaints.splice(0).filter((text) => !patterns.some((pattern) => pattern.test(text)))).toEqual([]);
    if (page.url() !== 'about:blank') await audit();
  });
  afterAll(async () => {
    await browser.close();
    await freeRig();
  });
  return {
    page,
    audit,
    /** Chromium reports every refused request as an error, so a test that provokes one names it. */
    tolerate: (pattern) => void tolerated.push(pattern),
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    shows: (selector, text) => eventually(async () => expect(await page.locator(selector).innerText()).toMatch(text)),
    /** From now on. Gives a `shows` for what may have gone again by the time that the test looks. */
    async record(selector) {
      const texts = await page.evaluateHandle(`{
        const texts = new Set();
        const note = () => texts.add(document.querySelector(${JSON.stringify(selector)})?.textContent);
        new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
        texts;
      }`);
      return (text) => eventually(async () => expect(await texts.evaluate((all) => [...all].join('\n'))).toMatch(text));
    },
    upload: (buffer) =>
      page.getByLabel('Upload a photo').setInputFiles({ name: 'photo.jpg', mimeType: 'image/jpeg', buffer }),
    hasPicture: (selector) =>
      eventually(async () =>
        expect(await page.locator(selector).evaluate((image) => image.naturalWidth)).toBeGreaterThan(0),
      ),
    /** Every control that is in view is 44 px high, and every button as wide. */
    async fitsFingers() {
      const controls = 'button, .button, select, summary, label:has(> input), input:not([type=radio], [type=checkbox])';
      const small = await page.locator(controls).evaluateAll((all) =>
        all
          .filter((one) => one.checkVisibility() && one.offsetHeight > 0)
          .filter((one) => one.offsetHeight < 44 || (one.matches('button, .button') && one.offsetWidth < 44))
          .map((one) => `${one.offsetWidth}x${one.offsetHeight} ${one.outerHTML.slice(0, 100)}`),
      );
      expect.soft(small, page.url()).toEqual([]);
    },
    fitsWidth: async () =>
      expect(await page.locator('html').evaluate((html) => html.scrollWidth), page.url()).toBe(
        page.viewportSize().width,
      ),
  };
}
