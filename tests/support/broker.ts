import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from '@nats-io/transport-node';
import { vi } from 'vitest';
import { Bus } from '../../lib/bus/bus.ts';
import { secretsDirectory, signedIn } from '../../lib/bus/secrets.ts';
import { createLog } from '../../lib/service/log.ts';
import { endProcess } from '../../lib/system/programs.ts';
import { freePorts } from '../../scripts/benchmarks/labs/private-lab.ts';
import { startNatsServer } from '../../services/cli/up/nats-server.ts';

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

/**
 * A real nats-server that is not started yet. It keeps its port and its data over restarts. Unless `access` says
 * otherwise, a client with no password is an operator there, so that a test can set the storage up.
 */
export async function privateBroker(access = {}) {
  const [port] = await freePorts(1);
  const folder = await mkdtemp(join(tmpdir(), 'tablehand-nats-'));
  let server;
  return {
    url: `nats://127.0.0.1:${port}`,
    dataDir: folder,
    start: async () => void (server = await startNatsServer(port, folder, { anonymous: 'operator', ...access })),
    kill: () => endProcess(server, 0),
    async close() {
      if (server) await endProcess(server);
      await rm(folder, { recursive: true, force: true });
    },
  };
}

/** Only this user may command motion. */
export const asPlanner = (url, dataDir) => connectBus(signedIn(url, 'planner', secretsDirectory(dataDir)));

export const connectBus = (url, name = 'test', records = []) =>
  Bus.connect(
    url,
    name,
    createLog(name, 'debug', (record) => records.push(record)),
  );

/** A subscriber that knows nothing of Tablehand, as an operator's would. */
export async function plainSubscriber(url, subject = 'tablehand.>') {
  const { host, username: user, password: pass } = new URL(url);
  const nats = await connect({ servers: host, ...(user && { user, pass }) });
  const messages = [];
  nats.subscribe(subject, {
    callback: (_error, message) => messages.push({ subject: message.subject, text: message.string() }),
  });
  await nats.flush();
  const on = (pattern) => messages.filter(({ subject }) => pattern.test(subject)).map(({ text }) => JSON.parse(text));
  return { nats, messages, on, close: () => nats.close() };
}
