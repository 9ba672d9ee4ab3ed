import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import type { Disk, Fault } from '../../contracts/lab/health.ts';
import { Failure, isFailure, messageOf, problemOf } from '../../contracts/messages/failure.ts';
import type { ServiceName } from '../../contracts/messages/names.ts';
import { logged } from '../../contracts/subjects/index.ts';
import { Bus } from '../bus/bus.ts';
import { isDenied } from '../bus/sign-in.ts';
import { announcePresence } from '../storage/presence.ts';
import { serveStorageDesk } from '../storage/storage-desk.ts';
import { openStorage, type Storage } from '../storage/storage.ts';
import { printableJson } from '../system/printable.ts';
import { sleep, unlessAborted } from '../work/waiting.ts';
import { listen } from './listen.ts';
import { createLog, type Log } from './log.ts';
import type { CommonSettings } from './settings.ts';

export interface ServiceContext<Settings> {
  settings: Settings;
  instance: string;
  bus: Bus;
  storage: Storage;
  log: Log;
  /** Fires when shutdown begins. */
  signal: AbortSignal;
  /** Clean-ups run in reverse order, while the bus is still open. */
  onShutdown: (cleanUp: () => unknown) => void;
  /** Says what start-up is waiting for. */
  waitFor: (problem: string) => void;
  /** The check returns why the service is not ready, or nothing. */
  addHealthCheck: (check: () => string | undefined) => void;
  /** Ends the service with a critical log line and a non-zero exit. */
  fail: (error: unknown) => void;
}

/** That of a service whose presence is announced. */
export interface AnnouncedContext<Settings> extends ServiceContext<Settings> {
  reportDisk: (disk: Disk | undefined) => void;
  /** The check gives what is broken now, of the things that this service looks after. */
  addFaultCheck: (check: () => Fault[]) => void;
  /** Shuts the service down, with a status that asks its supervisor to start it again. */
  restart: () => void;
  /** Shuts the service down, as a signal would. */
  end: () => void;
}

export interface Service<Settings> {
  /** Checks what needs no broker, so that bad configuration ends the process at once. */
  prepare?: (settings: Settings) => { rig?: string } | Promise<{ rig?: string }>;
  start: (context: AnnouncedContext<Settings>) => void | Promise<void>;
}

/** EX_TEMPFAIL of sysexits.h. */
export const RESTART_STATUS = 75;

const RETRY_MS = 500;
const ANSWER_GRACE_MS = 2000;
const CLEAN_UP_DEADLINE_MS = 4000;

/** Runs a service until it is told to end, and resolves with its exit status. */
export async function runService<Settings extends CommonSettings>(
  name: ServiceName,
  service: Service<Settings>,
  settings: Settings,
): Promise<number> {
  const instance = `${name}-${randomBytes(3).toString('hex')}`;
  let bus: Bus | undefined;
  const log = createLog(name, settings.logLevel, (record) => {
    process.stdout.write(`${printableJson({ time: new Date().toISOString(), ...record })}\n`);
    bus?.publish(logged, { service: name, level: record.level }, record);
  });
  const { signal, fail, restart, end, status } = watchForTheEnd(log, instance);
  const cleanUps: (() => unknown)[] = [];
  const onShutdown = (cleanUp: () => unknown) => void cleanUps.push(cleanUp);

  let waiting: string | undefined = 'Starting.';
  const checks = [() => waiting, () => (bus?.connected ? undefined : 'NATS is unreachable.')];
  const problem = () => checks.map((check) => check()).find(Boolean);
  const waitFor = (reason: string) => {
    if (reason !== waiting) log.warning(reason);
    waiting = reason;
  };

  async function persist<T>(attempt: () => Promise<T>, excuse: string): Promise<T> {
    // The first failure is usual when the whole lab starts at once.
    for (let failures = 0; ; failures++) {
      try {
        return await attempt();
      } catch (error) {
        if (failures > 0) waitFor(isFailure(error, 'forbidden') || isDenied(error) ? messageOf(error) : excuse);
        await sleep(RETRY_MS, signal);
      }
    }
  }

  async function startUp(): Promise<void> {
    const { rig } = (await service.prepare?.(settings)) ?? {};
    if (settings.healthPort !== undefined) onShutdown(await serveHealth(settings.healthPort, problem));

    const broker = new URL(settings.natsUrl).host;
    bus = await persist(() => Bus.connect(settings.natsUrl, name, log), `Waiting for NATS at ${broker}.`);
    const { nats } = bus;
    // The client gives up only on a broker that no longer takes its password. A new start reads that afresh.
    void nats.closed().then((error) => error && fail(new Failure('forbidden', `NATS hung up: ${error.message}.`)));
    const prepareStorage = () => persist(() => openStorage(nats), `Waiting for JetStream at ${broker}.`);
    const storage = await prepareStorage();
    serveStorageDesk(name, bus, storage);
    // A restarted broker has forgotten the buckets that it kept in memory.
    bus.on('reconnect', () => {
      const before = waiting;
      prepareStorage().then(() => {
        if (waiting !== undefined) waiting = before; // No longer waiting for JetStream.
      }, fail);
    });

    const startedAt = new Date().toISOString();
    let disk: Disk | undefined;
    const faultChecks: (() => Fault[])[] = [];
    const faults = () => (signal.aborted ? [] : faultChecks.flatMap((check) => check()));
    const describe = () => ({ service: name, instance, rig, startedAt, problem: problem(), disk, faults: faults() });
    onShutdown(announcePresence(bus, storage.presence, describe));

    const addHealthCheck = (check: () => string | undefined) => void checks.push(check);
    const reportDisk = (measured: Disk | undefined) => void (disk = measured);
    const addFaultCheck = (check: () => Fault[]) => void faultChecks.push(check);
    const hooks = { onShutdown, waitFor, addHealthCheck, addFaultCheck, reportDisk, fail, restart, end };
    await service.start({ settings, instance, bus, storage, log, signal, ...hooks });
    await nats.flush().catch(() => undefined);
    waiting = undefined;
    log.info('Started.', { instance, rig });
  }

  startUp().catch(fail);
  await new Promise((resolve) => signal.addEventListener('abort', resolve));

  waiting = 'Shutting down.';
  await bus?.stopServing(ANSWER_GRACE_MS);
  for (const cleanUp of cleanUps.toReversed()) {
    await unlessAborted(Promise.resolve().then(cleanUp), AbortSignal.timeout(CLEAN_UP_DEADLINE_MS)).catch(
      (error: unknown) => log.warning(`A clean-up failed: ${messageOf(error)}`),
    );
  }
  log.info('Shut down.');
  await bus?.close();
  return status();
}

function watchForTheEnd(log: Log, instance: string) {
  const life = new AbortController();
  let status = 0;
  const end = () => life.abort(new Failure('interrupted', 'The service was shut down.'));
  const fail = (error: unknown) => {
    if (life.signal.aborted) return;
    const { code, message } = problemOf(error);
    log.critical(message, { code, instance, ...(code === 'internal' && { stack: (error as Error).stack }) });
    status = 1;
    end();
  };
  const restart = () => {
    if (!life.signal.aborted) status = RESTART_STATUS;
    end();
  };
  // 'disconnect' tells a service that the "tablehand up" which started it is gone.
  for (const event of ['SIGINT', 'SIGTERM', 'disconnect']) process.on(event, end);
  process.stdout.on('error', end);
  process.on('uncaughtException', fail);
  return { signal: life.signal, fail, restart, end, status: () => status };
}

async function serveHealth(port: number, problem: () => string | undefined) {
  const server = createServer((_request, response) => {
    const reason = problem();
    response.writeHead(reason ? 503 : 200).end(`${reason ?? 'Ready.'}\n`);
  });
  return (await listen(server, '127.0.0.1', port)).close;
}
