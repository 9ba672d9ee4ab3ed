import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { puzzleOf } from '../schemas/names.ts';

const table = /^## The forty$(.*?)^## /ms.exec(readFileSync('docs/games/puzzles.md', 'utf8'))[1];
const rows = [...table.matchAll(/^\| (\w[\w ]*?) +\| `([a-z]+)` +\|/gm)];

test("the manual's table has forty puzzles, each installed under its title and with a picture of its own", async () => {
  const pictures = new Set();
  for (const [, title, game] of rows) {
    const { default: entry } = await import(`../${game}/console.ts`);
    expect([puzzleOf(game).title, typeof entry.picture]).toEqual([title, 'object']);
    pictures.add(JSON.stringify(entry.picture));
  }
  expect(pictures.size).toBe(40);
});
