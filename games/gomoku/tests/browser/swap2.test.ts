import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { openConsole } from '../../../../tests/browser/page.ts';

const host = await openConsole();
const friend = await openConsole({ viewport: { width: 360, height: 700 } });

/** Waits for the words that ask for the stone. */
async function play({ page, shows }, words, point) {
  await shows('#turn', words);
  await page.locator(`[role=grid][aria-readonly=false] [data-point=${point}]`).click();
}

test('two friends play Swap2 on the table, the robot placing both colours, and review the game', async () => {
  await host.page.goto('/#gomoku/new');
  await host.page.getByLabel('A friend', { exact: true }).check();
  for (const label of ['Swap2', 'Black', 'By itself']) await host.page.getByLabel(label, { exact: true }).check();
  await host.press('Start the game');
  await friend.page.goto(await host.page.getByLabel('Link to play').inputValue());
  await play(host, 'place a black stone, a white one', 'e5');
  await play(host, 'place a white stone and a black one', 'b2');
  await play(host, 'place a black stone.', 'f5');

  await friend.shows('#turn', 'Choose your colour');
  await Promise.all([friend.audit('choosing a colour'), friend.fitsWidth()]);
  await friend.press('Place two more');
  await play(friend, 'place a white stone and a black one', 'b8');
  await play(friend, 'place a black stone.', 'd5');
  await host.shows('#turn', 'Choose your colour');
  await host.press('Take white');
  await play(host, 'Click a point', 'h2');
  await play(friend, 'Your turn', 'g5');
  await friend.shows('#turn', "Your friend's turn");
  await play(host, 'Click a point', 'h5');
  await play(friend, 'Your turn', 'c5');
  await host.shows('#turn', 'Your friend has won');

  await host.press('Review');
  await host.shows('#summary', 'Black won after 9 moves.');
  const [download] = await Promise.all([
    host.page.waitForEvent('download'),
    host.page.getByText('Download SGF').click(),
  ]);
  expect(await text(await download.createReadStream())).toContain(
    'ON[swap2: place e5, place b2, place f5, two-more, place b8, place d5, take white]',
  );
});
