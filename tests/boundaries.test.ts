import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '../scripts/benchmarks/labs/private-lab.ts';

test('the import check fails on each forbidden import, and on no other', async () => {
  const copy = mkdtempSync(join(tmpdir(), 'tablehand-'));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  const innocent = ['contracts/names.ts', 'services/runtime/waiting.ts', 'services/simulator/random.ts'];
  for (const path of [...innocent, 'package.json', '.dependency-cruiser.cjs']) cpSync(path, join(copy, path));
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  mkdirSync(join(copy, 'services/planner'));
  writeFileSync(join(copy, 'services/planner/wait.ts'), "import '../runtime/waiting.ts';");
  writeFileSync(join(copy, 'services/planner/peek.ts'), "import type { Random } from '../simulator/random.ts';");
  writeFileSync(join(copy, 'contracts/disk.ts'), "import 'node:fs';");

  const { status, stdout } = await run('npm', ['run', 'boundaries'], { cwd: copy, env: { NO_COLOR: '1' } });
  expect(stdout).toMatch(/services-meet-on-the-bus: services\/planner\/peek.ts/);
  expect(stdout).toMatch(/contracts-do-no-io: contracts\/disk.ts/);
  expect(status).toBe(2);
});
