// Installs the last commit outside the checkout, in each way that the README offers.
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { requireProgram } from '../../lib/system/programs.ts';
import { run, startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { picturesOf, PUZZLE } from '../support/photos.ts';

const EXAMPLE = 'examples/noughts-and-crosses';
const folder = mkdtempSync(join(tmpdir(), 'tablehand-install-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function succeed(program, args, cwd = folder) {
  const { status, stdout, stderr } = await run(program, args, { cwd });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

async function fromTarball() {
  await succeed('git', ['clone', '--quiet', process.cwd(), 'clone']);
  await succeed('npm', ['ci', '--ignore-scripts'], join(folder, 'clone'));
  await succeed('npm', ['pack', '--pack-destination', folder], join(folder, 'clone'));
  rmSync(join(folder, 'clone'), { recursive: true });
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz')),
  );
}

const fromGit = () => `git+${pathToFileURL(process.cwd())}`;

test.each([
  ['a tarball, globally', fromTarball, ['--global'], 'bin'],
  ['a git URL, globally', fromGit, ['--global'], 'bin'],
  ['a git URL, into a project', fromGit, [], 'node_modules/.bin'],
])('installed from %s, it solves a photo, and runs the lab with the example', async (_name, source, flags, bin) => {
  const prefix = mkdtempSync(join(folder, 'prefix-'));
  await succeed('npm', ['install', ...flags, '--prefix', prefix, '--no-audit', '--no-fund', await source()]);
  const command = join(prefix, bin, 'tablehand');

  // A cache of its own, so that the binding is built from the installed sources.
  vi.stubEnv('PATH', `${process.env.PATH}:${join(requireProgram('nats-server'), '..')}`);
  vi.stubEnv('TABLEHAND_CACHE_DIR', join(prefix, 'cache'));
  onTestFinished(() => vi.unstubAllEnvs());
  writeFileSync(join(folder, 'photo.jpg'), (await picturesOf()).photo);
  expect(JSON.parse(await succeed(command, ['solve', '--json', 'photo.jpg'])).id).toBe(PUZZLE);
  expect(JSON.parse(await succeed(command, ['solve', '--json', 'h8 a1 i8 a3 j8 f8'])).move).toBe('k8');

  // From the checkout, its own example would be found first.
  const example = join(prefix, flags.includes('--global') ? 'lib' : '', 'node_modules/tablehand', EXAMPLE);
  vi.stubEnv('TABLEHAND_GAMES', example);
  const lab = await startPrivateLab(['--sim-speed=30'], command);
  vi.stubEnv('TABLEHAND_GAMES', EXAMPLE);
  onTestFinished(() => lab.close());
  expect(await (await fetch(lab.consoleUrl)).text()).toContain('<title>Tablehand');
  expect(await succeed(command, ['play', 'unruly', '--nats-url', lab.natsUrl])).toBe('solved\n');
  const match = ['play', 'noughts-and-crosses', '--opponent=simulated', '--json', '--nats-url', lab.natsUrl];
  expect(JSON.parse(await succeed(command, match)).outcome).toBe('won');
  if (!flags.includes('--global')) await checkAsAnAuthor(example, prefix);
});

/** A copy of the example is type-checked against the installed types, and tested by Node.js alone. */
async function checkAsAnAuthor(example, project) {
  const game = join(project, 'mine');
  cpSync(example, game, { recursive: true });
  writeFileSync(join(game, 'package.json'), '{ "type": "module" }');
  writeFileSync(
    join(game, 'game.test.ts'),
    `import { test } from 'node:test';
    import { conformance } from 'tablehand/testing';
    for (const { name, run } of conformance('.')) test(name, run);`,
  );
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    noEmit: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    types: ['node'],
    typeRoots: [join(process.cwd(), 'node_modules/@types')],
  };
  writeFileSync(join(game, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  await succeed(join(process.cwd(), 'node_modules/@typescript/native/bin/tsc'), [], game);
  const tap = await succeed(
    process.execPath,
    ['--import=tablehand/register', '--test-reporter=tap', '--test', 'game.test.ts'],
    game,
  );
  expect(tap).toMatch(/^# pass [1-9]/m);
}
