import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { GAME_FOLDERS } from './index.ts';
import { conformance } from './testing.ts';

describe.for(GAME_FOLDERS.map((folder) => [basename(folder), folder]))('%s', ([, folder]) => {
  for (const { name, run } of conformance(folder)) test(name, run);
});

const root = mkdtempSync(join(tmpdir(), 'tablehand-broken-'));
afterAll(() => rmSync(root, { recursive: true }));

/** Each file is given as what it exports; `index` as what it says beyond the least. */
async function failuresOf({ index = '', ...facets }) {
  const folder = mkdtempSync(join(root, 'game-'));
  const files = { index: `{ name: '${basename(folder)}', title: 'Broken', tool: 'stylus', ${index} }`, ...facets };
  for (const [name, exported] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, `${name}.ts`), `import { z } from 'tablehand'; export default ${exported};`);
  }
  const failures = [];
  for (const { run } of conformance(folder)) await run().catch(({ message }) => failures.push(message));
  return failures;
}

test('a game needs no more than a name, a title and a tool', async () => expect(await failuresOf({})).toEqual([]));

test("a facet's helper may have a default export", async () => {
  const files = { helper: '{}', 'think/index': "(await import('../helper.ts')).default" };
  expect(await failuresOf(files)).toEqual([]);
});

const LOOK = 'table.look({ read: async () => 1 })';

test.for([
  [/fields.job.state is taken by Tablehand/, { index: 'fields: { job: { state: z.int().optional() } }' }],
  [/cannot be represented in JSON Schema/, { index: 'fields: { settings: { day: z.date().optional() } }' }],
  [/does not declare/, { index: 'begin: () => ({ score: 0 })' }],
  [/changes the job/, { index: 'advance(job) { job.gesturesMade++; }' }],
  [/not always give the same job/, { index: 'advance: () => ({ gesturesLeft: Math.random() })' }],
  [/"think" serves \[\]/, { index: "subjects: { choose: { subject: 'tablehand.rpc.solver.broken.choose' } }" }],
  [
    /must begin with tablehand.rpc.solver/,
    { think: "{ tasks: [{ contract: { subject: 'tablehand.rpc.solve.a' } }] }" },
  ],
  [/Nothing loads simulator.ts/, { simulator: '{}' }],
  [/Nothing loads show\/word.ts/, { 'show/word': '{}' }],
  [/no "narrate"/, { 'show/words': '{ narate() {} }' }],
  [/does not begin with a look/, { play: '{ play: (table) => table.touch([], {}) }' }],
  [/catches the pause/, { play: `{ play: (table) => ${LOOK}.catch(() => 'drawn') }` }],
  [/goes on after a pause/, { play: `{ play: (table) => ${LOOK}.catch(() => ${LOOK}) }` }],
  [/no "scenery"/, { simulate: '{ deal() {} }' }],
  [/What "draw" returns/, { 'show/terminal': "{ draw: () => 'a board' }" }],
  [/reading 'cell'/, { 'show/words': '{ narrate: (entry) => entry.move.cell }' }],
])('a broken game fails with %s', async ([sentence, files]) => {
  expect(await failuresOf(files)).toContainEqual(expect.stringMatching(sentence));
});
