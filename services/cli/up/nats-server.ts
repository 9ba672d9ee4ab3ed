import { type ChildProcess, execFile, spawnSync } from 'node:child_process';
import { appendFile, type FileHandle, mkdir, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import { brokerUsersFile, BUS_USERS, ensureSecret, secretsDirectory } from '../../../lib/bus/secrets.ts';
import { readCertificate } from '../../../lib/service/certificate.ts';
import { isLoopback, listen } from '../../../lib/service/listen.ts';
import { lockFolder } from '../../../lib/system/folder-lock.ts';
import { cacheDirectory, shippedFile } from '../../../lib/system/installation.ts';
import { requireProgram, spawnDependent } from '../../../lib/system/programs.ts';
import type { UpSettings } from './up-settings.ts';

export async function assertPortIsFree(host: string, port: number): Promise<void> {
  await (await listen(createServer(), host, port)).close();
}

/** A broker whose lab was killed takes a moment to end. */
const LOCK_PATIENCE_S = 3;

/** Two brokers on one folder would write over each other's files. */
export async function lockDataFolder(dataDirectory: string): Promise<FileHandle> {
  const lock = await lockFolder(join(dataDirectory, 'jetstream'), LOCK_PATIENCE_S).catch((error: unknown) => {
    if (error instanceof Failure) throw error;
    throw new Failure('invalid-config', `The data folder cannot be used (${messageOf(error)}).`);
  });
  if (lock) return lock;
  const remedy = 'end that lab, or give this one a folder of its own with --data-dir';
  throw new Failure('invalid-config', `Another lab is running on the data folder ${dataDirectory}; ${remedy}.`);
}

/** Set-up puts one in the cache folder when the system has none that can sync every write. */
export function findNatsServer(): string {
  const isRecent = (program: string) => {
    const [, major, minor] = /v?(\d+)\.(\d+)/.exec(spawnSync(program, ['--version']).stdout?.toString() ?? '') ?? [];
    return Number(major) * 100 + Number(minor) >= 210;
  };
  const program = [requireProgram('nats-server'), join(cacheDirectory(), 'bin', 'nats-server')].find(isRecent);
  if (program) return program;
  throw new Failure('missing-software', 'nats-server is older than 2.10; run "tablehand setup" to get a later one.');
}

interface Options {
  host?: string;
  anonymous?: UpSettings['natsAnonymous'];
  /** From `lockDataFolder`. The broker shares it, so the folder stays locked for as long as the broker lives. */
  lock?: FileHandle;
  /** The folder with `cert.pem` and `key.pem`, for TLS. */
  certificates?: string;
}

/** A file can include only what lies beside it, so the shipped ones are copied to where the accounts are. */
async function layOutConfiguration(secrets: string, certificates?: string): Promise<string> {
  await mkdir(dirname(brokerUsersFile(secrets)), { recursive: true, mode: 0o700 });
  await appendFile(brokerUsersFile(secrets), '', { mode: 0o600 });
  for (const name of ['nats.conf', 'nats-users.conf'])
    await writeFile(join(secrets, name), await readFile(shippedFile('infra', name)), { mode: 0o600 });
  if (certificates) readCertificate(certificates); // The broker's own complaint would not say what is wanted.
  const tls = certificates && {
    cert_file: join(certificates, 'cert.pem'),
    key_file: join(certificates, 'key.pem'),
    timeout: 10,
  };
  await writeFile(join(secrets, 'tls.conf'), tls ? `tls: ${JSON.stringify(tls)}\n` : '', { mode: 0o600 });
  ensureSecret('metrics', secrets);
  return join(secrets, 'nats-users.conf');
}

/** Starts a broker and resolves when it takes connections. */
export async function startNatsServer(
  port: number,
  dataDirectory: string,
  { host = '127.0.0.1', anonymous = isLoopback(host) ? 'local' : 'none', lock, certificates }: Options = {},
): Promise<ChildProcess> {
  const program = findNatsServer();
  await assertPortIsFree(host, port);
  await promisify(execFile)('sh', [shippedFile('infra', 'nats-upgrade'), dataDirectory]);
  const args = [
    '-c',
    await layOutConfiguration(secretsDirectory(dataDirectory), certificates),
    '-a',
    host,
    '-p',
    `${port}`,
  ];
  const env: NodeJS.ProcessEnv = {
    // By default Go lets garbage grow as large as the live heap, which is mostly frames.
    GOGC: '20',
    ...process.env,
    TABLEHAND_BROKER_DIR: JSON.stringify(dataDirectory),
    TABLEHAND_ANONYMOUS: anonymous === 'none' ? '""' : anonymous,
  };
  for (const user of BUS_USERS) {
    const password = ensureSecret(user, secretsDirectory(dataDirectory));
    env[`TABLEHAND_${user.toUpperCase()}_PASSWORD`] = JSON.stringify(password);
  }
  // In a process group of its own, so that Ctrl-C does not end it before the services that still need it.
  const server = spawnDependent(program, args, {
    env,
    stdio: ['ignore', 'ignore', 'pipe', lock?.fd ?? 'ignore'],
    detached: true,
  });
  return new Promise((resolve, reject) => {
    let lastLine = '';
    createInterface({ input: server.stderr! }).on('line', (line) => {
      lastLine = line;
      if (line.includes('Server is ready')) resolve(server);
    });
    server.on('close', () => reject(new Failure('no-broker', `nats-server did not start: ${lastLine}`)));
  });
}
