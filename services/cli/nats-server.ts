import type { ChildProcess } from 'node:child_process';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { Failure } from '../../contracts/failure.ts';
import { shippedFile } from '../runtime/installation.ts';
import { isLoopback, listen } from '../runtime/listen.ts';
import { requireProgram, spawnDependent } from '../runtime/programs.ts';
import { BUS_USERS, ensureSecret, secretsDirectory } from '../runtime/secrets.ts';
import type { UpSettings } from './up-settings.ts';

export async function assertPortIsFree(host: string, port: number): Promise<void> {
  await (await listen(createServer(), host, port)).close();
}

interface Access {
  host?: string;
  anonymous?: UpSettings['natsAnonymous'];
}

/** Starts a broker and resolves when it takes connections. */
export async function startNatsServer(
  port: number,
  dataDirectory: string,
  { host = '127.0.0.1', anonymous = isLoopback(host) ? 'operator' : 'none' }: Access = {},
): Promise<ChildProcess> {
  const program = requireProgram('nats-server');
  await assertPortIsFree(host, port);
  const args = ['-c', shippedFile('infra', 'nats-users.conf'), '-a', host, '-p', `${port}`, '-sd', dataDirectory];
  const env: NodeJS.ProcessEnv = {
    // By default Go lets garbage grow as large as the live heap, which is mostly caches of frames.
    GOGC: '50',
    ...process.env,
    TABLEHAND_ANONYMOUS: anonymous === 'none' ? '""' : anonymous,
  };
  for (const user of BUS_USERS) {
    const password = ensureSecret(user, secretsDirectory(dataDirectory));
    env[`TABLEHAND_${user.toUpperCase()}_PASSWORD`] = JSON.stringify(password);
  }
  // In a process group of its own, so that Ctrl-C does not end it before the services that still need it.
  const server = spawnDependent(program, args, { env, stdio: ['ignore', 'ignore', 'pipe'], detached: true });
  return new Promise((resolve, reject) => {
    let lastLine = '';
    createInterface({ input: server.stderr! }).on('line', (line) => {
      lastLine = line;
      if (line.includes('Server is ready')) resolve(server);
    });
    server.on('close', () => reject(new Failure('no-broker', `nats-server did not start: ${lastLine}`)));
  });
}
