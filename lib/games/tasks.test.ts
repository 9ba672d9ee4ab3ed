import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { installGames } from '../../contracts/games/installed.ts';
import { loadTasks } from './tasks.ts';

const OWN = { contract: { subject: 'tablehand.rpc.vision.markers' } };

function tasksWith(subject, subjects) {
  const path = mkdtempSync(join(tmpdir(), 'tablehand-'));
  onTestFinished(() => rmSync(path, { recursive: true }));
  writeFileSync(join(path, 'see.js'), `export default ${JSON.stringify({ tasks: [{ contract: { subject } }] })};`);
  installGames([{ name: 'chess', plugin: { name: 'chess', subjects, folder: `${pathToFileURL(path).href}/` } }]);
  return loadTasks('vision', [OWN]);
}

test("a game's tasks join the worker's own", async () => {
  const subject = 'tablehand.rpc.vision.chess.read';
  expect([...(await tasksWith(subject)).keys()]).toEqual([OWN.contract.subject, subject]);
});

test('a subject that a game declares must have its task', async () => {
  const [read, count] = ['read', 'count'].map((word) => ({ subject: `tablehand.rpc.vision.chess.${word}` }));
  await expect(tasksWith(read.subject, { read, count })).rejects.toThrow(`${count.subject}, but has no facet "see"`);
});

test.each(['tablehand.rpc.solver.chess.read', 'tablehand.rpc.vision.{rig}.read', OWN.contract.subject])(
  'a game cannot have vision serve %s',
  async (subject) => {
    await expect(tasksWith(subject)).rejects.toMatchObject({
      code: 'invalid-config',
      message: expect.stringContaining(`chess cannot serve ${subject}`),
    });
  },
);
