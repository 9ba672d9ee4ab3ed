import { expect, test } from 'vitest';
import { api, openConsole } from './page.ts';

const { page, audit, tolerate } = await openConsole();
const button = (name, within = page) => within.getByRole('button', { name, exact: true });

test("at 1280 px a teacher's navigation shows every page, and Vision offers only what it can read", async () => {
  await page.goto('/#stages');
  await page.getByRole('link', { name: 'People' }).waitFor();
  await page.getByRole('link', { name: 'Gomoku', exact: true }).waitFor();
  expect(page.viewportSize().width).toBe(1280);
  const hidden = await page
    .locator('#menu nav, #menu nav div')
    .evaluateAll((all) => all.map((one) => one.scrollWidth - one.clientWidth));
  expect(hidden).toEqual([0, 0, 0]);
  const games = await page.getByLabel('Read as').locator('option').allTextContents();
  expect(games).toContain('Gomoku');
  expect(games).not.toContain('Borrowed table');
});

test('a teacher pastes a class, and a student signs in until the token is withdrawn', async () => {
  await page.goto('/#people');
  await page.getByLabel('Names').fill('Class 7b\nName\tEmail\nAda Lovelace\tada@a.test\n<b>Bob</b>\t');
  await button('Check the list').click();
  await page.getByText('Left out, as they name nobody: Class 7b').waitFor();
  await audit('preview');
  await button('Make 2 accounts').click();
  const slips = page.getByRole('region', { name: 'New tokens' }).getByRole('listitem');
  expect(await slips.nth(1).textContent()).toContain('<b>Bob</b>');
  const token = await slips.first().locator('code').textContent();
  await page.getByRole('listitem', { name: 'ada-lovelace' }).getByRole('button', { name: 'New token…' }).click();
  await page
    .getByRole('row', { name: /operator accounts/ })
    .first()
    .waitFor();
  await audit('tokens');

  await page.goto('/sign-in.html');
  await page.getByLabel('Token').fill('th_guess');
  await button('Sign in').click();
  await page.getByRole('alert').waitFor();
  await page.getByLabel('Token').fill(token);
  await button('Sign in').click();
  await button('Sign out ada-lovelace').waitFor();
  expect(await page.getByRole('link', { name: /^(People|Monitor|Connect|connect your machine)$/ }).count()).toBe(0);
  await audit('student');

  tolerate(/401|WebSocket/);
  await api('accounts/ada-lovelace', { token: 'withdraw' });
  await page.getByLabel('Token').waitFor();
  await page.goto('about:blank');
});
