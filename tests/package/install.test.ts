// Installs the last commit outside the checkout, in each way that the README offers.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { requireProgram } from '../../lib/system/programs.ts';
import { run, startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { picturesOf, PUZZLE } from '../support/photos.ts';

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
])('installed from %s, it solves a photo and runs the lab', async (_name, source, flags, bin) => {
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

  const lab = await startPrivateLab(['--sim-speed=30'], command);
  onTestFinished(() => lab.close());
  expect(await (await fetch(lab.consoleUrl)).text()).toContain('<title>Tablehand');
  expect(await succeed(command, ['play', 'unruly', '--nats-url', lab.natsUrl])).toBe('solved\n');
});
