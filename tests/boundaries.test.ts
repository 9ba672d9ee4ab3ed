import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '../scripts/benchmarks/labs/private-lab.ts';

const ALLOWED = [
  ['services/planner/a.ts', 'games/index.ts'],
  ['services/cli/a.ts', 'services/planner/a.ts'],
  ['games/puzzles/net/see.ts', 'games/puzzles/see/a.ts'],
  ['games/puzzles/see/a.ts', 'lib/a.ts'],
  ['lib/a.ts', 'contracts/a.ts'],
  ['examples/draughts/a.ts', 'lib/kit/a.ts'],
];
const FORBIDDEN = [
  ['services/vision/b.ts', 'services/planner/a.ts', 'services-meet-on-the-bus'],
  ['services/vision/c.ts', 'games/puzzles/see/a.ts', 'services-know-only-the-list'],
  ['games/chess/b.ts', 'games/puzzles/see/a.ts', 'games-stand-alone'],
  ['games/chess/c.ts', 'services/planner/a.ts', 'games-stand-alone'],
  ['games/puzzles/see/b.ts', 'games/puzzles/net/see.ts', 'puzzles-stand-alone'],
  ['games/puzzles/map/see.ts', 'games/puzzles/net/see.ts', 'puzzles-stand-alone'],
  ['lib/b.ts', 'games/index.ts', 'lib-knows-no-game'],
  ['contracts/b.ts', 'lib/a.ts', 'contracts-do-no-io'],
  ['examples/draughts/b.ts', 'lib/a.ts', 'examples-are-outsiders'],
  ['lib/c.ts', 'lib/c.ts', 'no-cycles'],
];

test('the import check fails on each forbidden import, and on no other', async () => {
  const copy = mkdtempSync(join(tmpdir(), 'tablehand-'));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  for (const path of ['package.json', '.dependency-cruiser.cjs']) cpSync(path, join(copy, path));
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  for (const [from, to] of [['games/index.ts'], ['contracts/a.ts'], ['lib/kit/a.ts'], ...ALLOWED, ...FORBIDDEN]) {
    mkdirSync(dirname(join(copy, from)), { recursive: true });
    writeFileSync(join(copy, from), to ? `import './${relative(dirname(from), to)}';` : '');
  }

  const { status, stdout } = await run('npm', ['run', 'boundaries'], { cwd: copy, env: { NO_COLOR: '1' } });
  for (const [from, , rule] of FORBIDDEN) expect(stdout).toContain(`${rule}: ${from}`);
  expect(status).toBe(FORBIDDEN.length);
});

test('the contracts, the services and lib/ name no game', async () => {
  const paths = ['contracts', 'services', 'lib', ':!*.test.ts'];
  const naming = await run('git', ['grep', '-ilE', 'gomoku|sticks|unruly|lightup|sudoku', '--', ...paths]);
  expect(naming).toEqual({ status: 1, stdout: '', stderr: '' });
});
