import { defineConfig } from 'vitest/config';
import manifest from './package.json' with { type: 'json' };

/** The examples import the package by its name, and tests run on the source. */
const alias = Object.entries(manifest.exports).map(([path, built]) => ({
  find: new RegExp(`^tablehand${path.slice(1)}$`),
  replacement: built.replace(/^\.\/dist(.*)\.js$/, `${import.meta.dirname}$1.ts`),
}));

// Tests that are marked as concurrent spend their time waiting for a firmware, so many can run at once.
const project = (name: string, include: string[], testTimeout: number, more = {}) => ({
  resolve: { alias },
  test: {
    name,
    include,
    testTimeout,
    hookTimeout: testTimeout,
    maxConcurrency: 100,
    setupFiles: ['tests/support/seed.ts', 'tests/support/games.ts'],
    ...more,
  },
});

/** A game keeps its own tests, sorted like the others. */
const inTests = (files: string) => [`tests/${files}`, `{games/*,games/*/*,examples/*}/tests/${files}`];

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project('unit', ['{contracts,lib,games,services,examples}/**/*.test.ts'], 30_000, { exclude: ['**/tests/**'] }),
      project('lab', [...inTests('*.test.ts'), 'tests/drivers/*.test.ts'], 120_000),
      // This needs recordings of the real firmwares, which are not part of this repository.
      project('firmware', ['tests/firmware/*.test.ts'], 120_000),
      // And this needs photos of real games.
      project('photos', [...inTests('photos/*.test.ts')], 120_000),
      // This one takes minutes, and the next need Chromium, a Docker engine and the npm registry;
      // scripts/test leaves them to .ci/run.
      project('rigs', [...inTests('rigs/*.test.ts')], 180_000),
      project('browser', [...inTests('browser/*.test.ts')], 300_000, {
        globalSetup: 'tests/browser/shared-lab.ts',
        fileParallelism: false,
      }),
      // This one installs OctoPrint and Moonraker from PyPI.
      project('hosts', ['tests/hosts/*.test.ts'], 900_000),
      // And this one needs OpenSCAD and PrusaSlicer.
      project('parts', ['tests/parts/*.test.ts'], 600_000),
      project('compose', ['tests/compose/*.test.ts'], 600_000),
      project('package', ['tests/package/*.test.ts'], 600_000),
    ],
  },
});
