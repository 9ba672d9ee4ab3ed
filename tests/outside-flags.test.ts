// What the CLI makes of a game from outside that has no terminal facet.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { freePorts } from '../scripts/benchmarks/labs/private-lab.ts';
import { flagsFromSchemas } from '../services/cli/commands/schema-flags.ts';
import { tablehand } from './support/cli.ts';
import { blankPicture } from './support/photos.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-nim-'));
const FILES = {
  'index.ts': `import { defineGame, z } from 'tablehand';
    const nim = z.object({ size: z.int().max(4).default(3).describe('The heaps.'), misere: z.boolean().optional() });
    export default defineGame({ name: 'nim', title: 'Nim', tool: 'gripper', isForTwo: true, fields: { settings: { nim: nim.optional() } } });`,
  'see.ts': `export default { read: async (bytes) => ({ bytes: bytes.length }) };`,
  'show/commands/heaps.ts': `export default { define: (command) => command.action(() => console.log('1 3 5')) };`,
  'show/commands/stop.ts': `export default { define: (command) => command.action(() => console.log('not stopped')) };`,
};
let run;

beforeAll(async () => {
  for (const [name, content] of Object.entries({ ...FILES, 'photo.jpg': await blankPicture() })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const [port] = await freePorts(1);
  const environment = { TABLEHAND_GAMES: folder, TABLEHAND_NATS_URL: `nats://127.0.0.1:${port}` };
  run = (line, more) => tablehand(line.split(' '), { ...environment, ...more });
});
afterAll(() => rmSync(folder, { recursive: true }));

test('its settings are flags of play, even one that another game has too', async () => {
  const { stdout } = await run('play nim --help');
  expect(stdout).toMatch(/For Nim:\s+--size <value> +The heaps. \(default 3\)\s+--misere\s+--opponent/);
  expect(await run('play nim --size 9')).toMatchObject({ status: 2, stderr: expect.stringContaining('<=4') });
  expect((await run('play nim --size 2 --misere --opponent simulated --json')).json.error.code).toBe('no-broker');
});

test('the flags that were given are gathered into their setting', () => {
  const nim = z.object({ size: z.int().default(3), misere: z.boolean().optional() }).optional();
  const { request } = flagsFromSchemas({ fields: { settings: { nim } } });
  expect([request({ size: 2, seed: 1 }), request({ seed: 1 })]).toEqual([{ nim: { size: 2 } }, { nim: undefined }]);
});

test('a photo is read by its see facet', async () => {
  const { json } = await run(`read --game nim --json ${join(folder, 'photo.jpg')}`);
  expect(json).toMatchObject({ game: 'nim', bytes: (await blankPicture()).length });
});

test('it adds commands, and cannot get in the way of a stop', async () => {
  expect(await run('heaps')).toMatchObject({ status: 0, stdout: '1 3 5\n', stderr: expect.stringContaining('"stop"') });
  for (const TABLEHAND_GAMES of [folder, join(folder, 'gone')]) {
    expect((await run('stop --json', { TABLEHAND_GAMES })).json.error.code).toBe('no-broker');
  }
});
