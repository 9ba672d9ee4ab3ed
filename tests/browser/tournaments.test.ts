import { expect, onTestFinished, test } from 'vitest';
import { joinProgram } from '../support/program.ts';
import { lab, openConsole } from './page.ts';

const { page, press, shows, audit, fitsWidth } = await openConsole();
const NAME = '<b>Ada</b> & "co"';

test('a tournament is opened, entered and played, and a game of it is stepped through', async () => {
  const program = await joinProgram(lab.consoleUrl, 'corner', ({ request }) => ({ move: request.legal[0] }));
  onTestFinished(program.close);
  await page.goto('/#tournaments');
  await page.getByRole('textbox', { name: 'Name' }).fill('autumn');
  await page.getByRole('spinbutton', { name: 'Size' }).fill('9');
  await page.getByLabel('Seconds for each side').fill('600');
  await audit('new');
  await press('Open for entries');

  await page.getByRole('combobox', { name: 'Who' }).selectOption('corner');
  await page.getByLabel('Name in the table').fill(NAME);
  await press('Enter');
  await shows('.rows', NAME);
  await page.getByRole('combobox', { name: 'Who' }).selectOption("The lab's engine, level 2");
  await press('Enter');
  await shows('.rows', 'Tablehand level 2');
  await audit('entries');
  await press('Start');
  await shows('.title', 'ended');
  await shows('.standings', NAME);
  await audit('table');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Table as CSV').click()]);
  expect(download.suggestedFilename()).toBe('autumn-standings.csv');
  await page.setViewportSize({ width: 360, height: 740 });
  await fitsWidth();

  await page.locator('.rows a').first().click();
  await shows('#step', /has won|draw/);
  await page
    .getByRole('button', { name: `${NAME} plays` })
    .first()
    .click();
  await expect.poll(() => page.getByRole('gridcell', { name: /move \d/ }).count()).toBeLessThanOrEqual(2);
  expect(await page.getByRole('gridcell', { name: /last move/ }).count()).toBe(1);
});
