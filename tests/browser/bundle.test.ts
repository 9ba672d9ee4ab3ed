import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test('the console carries no schema library', () => {
  const scripts = readdirSync('dist/console/assets').filter((name) => name.endsWith('.js'));
  expect(scripts.length).toBeGreaterThan(0);
  expect(scripts.filter((name) => /zod/i.test(readFileSync(`dist/console/assets/${name}`, 'utf8')))).toEqual([]);
});
