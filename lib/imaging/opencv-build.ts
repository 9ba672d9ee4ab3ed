import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { Failure } from '../../contracts/messages/failure.ts';
import { cacheDirectory, shippedFile } from '../system/installation.ts';
import { requireProgram } from '../system/programs.ts';

const SOURCES = shippedFile('dist', 'opencv4nodejs');
const MODULES = ['core', 'imgproc', 'dnn'];

export function bindingPath(): string {
  const version = readFileSync(join(SOURCES, 'VERSION'), 'utf8').trim();
  const key = [version, ...MODULES, `abi${process.versions.modules}`, process.platform, process.arch].join('-');
  return join(cacheDirectory(), `opencv4nodejs-${key}.node`);
}

/**
 * Compiles opencv4nodejs against the system's OpenCV. Its own build compiles each file of each module apart, and
 * takes many minutes; three modules in one translation unit take seconds. The glue needs no optimisation, because
 * the work is done inside OpenCV.
 */
export async function buildBinding(): Promise<void> {
  const compiler = requireProgram('g++');
  const opencvHeaders = firstWith('opencv2/dnn.hpp', "OpenCV's headers (libopencv-dnn-dev)", [
    '/usr/include/opencv4',
    '/usr/local/include/opencv4',
  ]);
  const nodeHeaders = firstWith('node.h', "Node's headers (libnode-dev)", [
    resolve(process.execPath, '../../include/node'),
    '/usr/include/node',
  ]);
  const nan = dirname(createRequire(import.meta.url).resolve('nan/package.json'));

  await mkdir(cacheDirectory(), { recursive: true });
  const work = await mkdtemp(join(cacheDirectory(), 'build-'));
  try {
    // The binding wraps whichever modules this header names.
    await mkdir(join(work, 'opencv2'));
    const defines = MODULES.map((module) => `#define HAVE_OPENCV_${module.toUpperCase()}\n`);
    await writeFile(join(work, 'opencv2', 'opencv_modules.hpp'), defines.join(''));
    await writeFile(join(work, 'all.cc'), (await sourceFiles()).map((file) => `#include "${file}"\n`).join(''));

    const ownHeaders = ['.', 'cc', 'cc/core', 'cc/native-node-utils'].map((folder) => join(SOURCES, folder));
    const args = [
      ...['-std=gnu++20', '-O0', '-w', '-s', '-fPIC', '-shared', '-DBUILDING_NODE_EXTENSION'],
      ...[work, opencvHeaders, nodeHeaders, nan, ...ownHeaders].map((folder) => `-I${folder}`),
      ...['-idirafter', dirname(nodeHeaders), 'all.cc', '-o', 'binding.node'],
      ...MODULES.map((module) => `-lopencv_${module}`),
    ];
    await promisify(execFile)(compiler, args, { cwd: work, maxBuffer: 1 << 26 }).catch((error: { stderr?: string }) => {
      const cause = /^.*error.*$/m.exec(error.stderr ?? '')?.[0] ?? 'the compiler was interrupted';
      throw new Failure('missing-software', `The OpenCV binding did not compile: ${cause}`);
    });
    // In one step, so that another process never loads half a file.
    await rename(join(work, 'binding.node'), bindingPath());
  } finally {
    await rm(work, { recursive: true, force: true });
  }
}

async function sourceFiles(): Promise<string[]> {
  const files: string[] = [];
  for (const folder of ['.', ...MODULES].map((module) => join(SOURCES, 'cc', module))) {
    files.push(...(await readdir(folder)).filter((file) => file.endsWith('.cc')).map((file) => join(folder, file)));
  }
  // The files of constants open OpenCV's namespace, which would clash with any file after them.
  const opensNamespace = (file: string) => Number(basename(file).endsWith('Constants.cc'));
  return files.sort((a, b) => opensNamespace(a) - opensNamespace(b));
}

function firstWith(file: string, what: string, folders: string[]): string {
  const found = folders.find((folder) => existsSync(join(folder, file)));
  if (found) return found;
  throw new Failure('missing-software', `${what} are not installed; run "tablehand setup" to install what is missing.`);
}
