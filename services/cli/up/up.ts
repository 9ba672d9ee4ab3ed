import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { gameNames } from '../../../contracts/games/installed.ts';
import { LogRecord, type Presence } from '../../../contracts/lab/health.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { type ServiceName, SERVICES } from '../../../contracts/messages/names.ts';
import { ensureSecret, secretsDirectory, signedIn } from '../../../lib/bus/secrets.ts';
import { certificateFolder, signOwnCertificate } from '../../../lib/service/certificate.ts';
import { RESTART_STATUS } from '../../../lib/service/service.ts';
import { variableOf } from '../../../lib/service/settings.ts';
import { defaultDataDirectory } from '../../../lib/system/installation.ts';
import { returnFreedMemoryWhileIdle } from '../../../lib/system/memory.ts';
import { endProcess } from '../../../lib/system/programs.ts';
import { withLab } from '../../../lib/terminal/connect.ts';
import { clockTime, interrupted, print, printable, tell } from '../../../lib/terminal/terminal.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { lockDataFolder, startNatsServer } from './nats-server.ts';
import { withFreePorts } from './ports.ts';
import type { UpSettings } from './up-settings.ts';
import { completeSettings } from './up-wiring.ts';

const RESTART_MS = 1000;

/** Without these, a service keeps the memory that its largest picture once took. infra/Dockerfile sets the same. */
const THRIFT = { MALLOC_ARENA_MAX: '2', MALLOC_MMAP_THRESHOLD_: '262144' };
const NODE_THRIFT = '--max-semi-space-size=2';

/** Runs NATS and the services until interrupted. A service that dies after a good start is restarted. */
export async function up(given: UpSettings, leftOut: ServiceName[]): Promise<void> {
  const lock = await lockDataFolder(given.dataDir ?? defaultDataDirectory());
  const names = SERVICES.filter((name) => !leftOut.includes(name));
  const settings = await completeSettings(await withFreePorts(given, names.includes('simulator')), leftOut);

  const { natsPort, natsHost, natsAnonymous, dataDir } = settings;
  const secrets = secretsDirectory(dataDir);
  const certificates = certificateFolder(settings, secrets);
  if (settings.tls === 'on') await signOwnCertificate(certificates!, settings.hostNames);
  const broker = await startNatsServer(natsPort, dataDir, {
    host: natsHost,
    anonymous: natsAnonymous,
    lock,
    certificates,
  });
  ensureSecret('console', secrets);
  const variables = Object.entries(settings).map(([key, value]) => [variableOf(key), String(value ?? '')] as const);
  const environment = { ...THRIFT, ...process.env, ...Object.fromEntries(variables), TABLEHAND_HEALTH_PORT: '' };
  returnFreedMemoryWhileIdle();
  const running = new Map<ServiceName, ChildProcess>();
  const ending = new AbortController();
  let hasStarted = false;

  async function supervise(name: ServiceName): Promise<void> {
    while (!ending.signal.aborted) {
      const child = launch(name, environment);
      running.set(name, child);
      await once(child, 'close');
      if (ending.signal.aborted) return;
      if (child.exitCode === RESTART_STATUS) continue;
      if (!hasStarted) throw new Failure('unavailable', `The ${name} service could not start; its reason is above.`);
      tell(`The ${name} service ended; restarting it.`);
      await sleep(RESTART_MS);
    }
  }

  const announce = withLab({ natsUrl: signedIn(settings.natsUrl, 'operator', secrets) }, async (lab) => {
    // A connected machine may well be switched off, and the console is where a person swaps away from it.
    const isUp = ({ service, rig, problem }: Presence) =>
      !problem || (service === 'hardware-bridge' && rig !== settings.rig);
    for (; ; await sleep(200, ending.signal)) {
      const { services } = await lab.health();
      if (names.every((name) => services.some((present) => present.service === name && isUp(present)))) break;
    }
    hasStarted = true;
    const next = leftOut.includes('hardware-bridge')
      ? 'bridge'
      : leftOut.length > 0
        ? 'doctor'
        : `play ${gameNames()[0]}`;
    print(
      `The lab is up. Open http${certificates ? 's' : ''}://localhost:${settings.port}, or run "tablehand ${next}". Ctrl-C ends it.`,
    );
  });
  const brokerLost = once(broker, 'exit').then(() => Promise.reject(new Failure('no-broker', 'nats-server ended.')));

  try {
    await Promise.race([interrupted(), brokerLost, Promise.all([announce, ...names.map(supervise)])]);
  } finally {
    ending.abort();
    // The simulator goes last, so that the bridge can still tell it to halt.
    const others = [...running].filter(([name]) => name !== 'simulator');
    await Promise.all(others.map(([, child]) => endProcess(child)));
    await Promise.all([...running.values()].map((child) => endProcess(child)));
    await endProcess(broker);
    await lock.close();
  }
}

function launch(name: ServiceName, env: NodeJS.ProcessEnv): ChildProcess {
  // Detached, so that Ctrl-C reaches only this process, which ends the services in order.
  const child = fork(new URL('../main.js', import.meta.url), [name], {
    env,
    execArgv: [NODE_THRIFT, ...process.execArgv],
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    detached: true,
  });
  createInterface({ input: child.stdout! }).on('line', (line) => print(printable(readable(line))));
  return child;
}

function readable(line: string): string {
  try {
    const { time, level, service, message, job, detail, stack } = LogRecord.parse(JSON.parse(line));
    const notes = [detail, job && `(${job as string})`, stack].filter(Boolean).join(' ');
    return `${clockTime(time as string)} ${service.padEnd(15)} ${level.padEnd(8)} ${message} ${notes}`.trimEnd();
  } catch {
    return line;
  }
}
