import { expect, test } from 'vitest';
import { openConsole } from '../../../../tests/browser/page.ts';

const host = await openConsole();
const friend = await openConsole({ viewport: { width: 360, height: 700 } });
const spectator = await openConsole();

async function play({ page, shows }, point) {
  await shows('#turn', /Your turn/);
  await page.locator('[role=grid][aria-readonly=false]').waitFor();
  await page.locator(`[data-point=${point}]`).click();
}

test('two browsers play through the rig, while a third watches and the friend drops out for a while', async () => {
  await host.page.goto('/#gomoku/new');
  await host.page.getByLabel('A friend', { exact: true }).check();
  for (const label of ['None', 'Black', 'By itself']) await host.page.getByLabel(label, { exact: true }).check();
  await host.page.getByLabel('Moves to start from').fill('a1 c5 b1 d5 c1 e5 i9 f5');
  await host.press('Start the game');
  await friend.page.goto(await host.page.getByLabel('Link to play').inputValue());
  await spectator.page.goto(await host.page.getByLabel('Link to watch').inputValue());
  await friend.shows('#turn', /Your friend's turn/);
  await host.shows('#friend-presence', /^Connected/);
  expect(await friend.page.locator('#camera').count()).toBe(0);

  friend.tolerate(/ERR_INTERNET_DISCONNECTED/);
  await friend.page.context().setOffline(true);
  await host.page.getByLabel('Show them the camera').click();
  await spectator.hasPicture('#camera');
  await friend.shows('#connection', /connection is lost/);
  await friend.shows('#turn', /held up/);
  await play(host, 'b5');
  await spectator.shows('#turn', /White to move/);
  expect(await spectator.page.getByRole('grid').getAttribute('aria-readonly')).toBe('true');
  await friend.page.context().setOffline(false);
  await friend.shows('#turn', /Your turn/);
  await friend.fitsFingers();
  await Promise.all([host.audit('invitation'), friend.fitsWidth()]);
  await friend.press('Resign');
  await friend.audit('resigning');
  await friend.press('Play on');

  // A picture that is asked for just as the game ends is refused.
  for (const guest of [friend, spectator]) guest.tolerate(/403.*camera\.jpg/);
  await play(friend, 'g5');
  await host.shows('#turn', /Your friend has won/);
  await friend.shows('#turn', /You have won/);
  await spectator.shows('#turn', /White has won/);

  await host.page.goto('/#history');
  await host.shows('.jobs li:first-child', 'friend won');
  await host.page.locator('.jobs li:first-child a').click();
  await host.shows('#step', 'Your friend has won.');
});
