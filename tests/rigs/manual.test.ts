// The manual's commands, typed on a running lab.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CLI, run, startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { pages, shellLinesOf } from '../support/manual.ts';

let lab, folder;
beforeAll(async () => {
  lab = await startPrivateLab(['--sim-speed=30']);
  folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
});
afterAll(() => lab.close().then(() => rmSync(folder, { recursive: true })));

/** As a reader would type it, but on this test's lab. */
function type(line) {
  const env = { TABLEHAND_NATS_URL: lab.natsUrl, TABLEHAND_DATA_DIR: lab.dataDir };
  const script = `tablehand() { node "${CLI}" "$@"; }; ${line.replace('localhost:8080', lab.consoleUrl)}`;
  return run('bash', ['-c', script], { env, cwd: folder });
}

test("the tutorial's commands work, in their order", async () => {
  const lines = shellLinesOf('docs/start/first-lab.md').filter((line) => !/^(npm |tablehand (setup|up)$)/.test(line));
  expect(lines.length).toBeGreaterThan(5);
  for (const line of lines) expect({ line, ...(await type(line)) }).toMatchObject({ line, status: 0 });
});

test('so do those on the other pages that need no machine, no game and no file of the reader', async () => {
  const isSelfContained = (line) => /^tablehand (solve|secret|prune) /.test(line) && !/\.jpg/.test(line);
  const lines = new Set(
    pages
      .filter((page) => /^docs\/(run|games|class)/.test(page))
      .flatMap(shellLinesOf)
      .filter(isSelfContained),
  );
  expect(lines.size).toBeGreaterThan(5);
  for (const line of lines) expect({ line, ...(await type(line)) }).toMatchObject({ line, status: 0 });
});
