// OctoPrint and Moonraker as PyPI has them, each in an environment of its own in the user's cache.
import { execFile } from 'node:child_process';
import { mkdirSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { cacheDirectory } from '../../../lib/system/installation.ts';
import { endProcess, hasEnded, spawnDependent } from '../../../lib/system/programs.ts';
import { sleep } from '../../../lib/work/waiting.ts';

const VERSIONS = { octoprint: '1.11.8', moonraker: '0.11.0' };
const INSTALL =
  '[ -e "$1/done" ] || { python3 -m venv --clear "$1" && "$1/bin/pip" install -q "$2" && touch "$1/done"; }';

/** Resolves with the path of the program. */
export async function installed(name) {
  const folder = join(cacheDirectory(), `${name}-${VERSIONS[name]}`);
  mkdirSync(cacheDirectory(), { recursive: true });
  await promisify(execFile)('flock', [
    `${folder}.lock`,
    'sh',
    '-c',
    INSTALL,
    'sh',
    folder,
    `${name}==${VERSIONS[name]}`,
  ]);
  return join(folder, 'bin', name);
}

export async function until(what, check, ms = 120_000) {
  for (const deadline = performance.now() + ms; performance.now() < deadline; await sleep(50)) {
    if (await check()) return;
  }
  throw new Error(`Waited in vain for ${what}.`);
}

/** Resolves once `ask` resolves. */
export async function serve(program, args, folder, ask) {
  const log = join(folder, 'output.log');
  const output = openSync(log, 'a');
  const child = spawnDependent(program, args, { stdio: ['ignore', output, output] });
  await until(`${program} to answer`, () => {
    if (hasEnded(child)) throw new Error(`${program} ended:\n${readFileSync(log, 'utf8').slice(-3000)}`);
    return ask().then(
      () => true,
      () => false,
    );
  });
  return {
    end: () => endProcess(child, 0),
    /** As a Pi that has run out of memory, until the test ends. */
    freeze({ onTestFinished }) {
      child.kill('SIGSTOP');
      onTestFinished(() => void child.kill('SIGCONT'));
    },
  };
}

/** A POST if there is a body. */
export const client = (url, apiKey) => async (path, body) => {
  const isJson = body && !(body instanceof FormData);
  const response = await fetch(url + path, {
    method: body ? 'POST' : 'GET',
    headers: { 'x-api-key': apiKey, ...(isJson && { 'content-type': 'application/json' }) },
    body: isJson ? JSON.stringify(body) : body,
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${path}: ${response.status} ${text}`);
  return text && JSON.parse(text);
};
