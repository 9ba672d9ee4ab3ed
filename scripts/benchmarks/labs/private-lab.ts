import { execFile, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { parse, stringify } from 'yaml';
import { Bus } from '../../../lib/bus/bus.ts';
import { secretsDirectory, signedIn } from '../../../lib/bus/secrets.ts';
import { createLog } from '../../../lib/service/log.ts';
import { shippedFile } from '../../../lib/system/installation.ts';
import { endProcess, requireProgram } from '../../../lib/system/programs.ts';
import { assertPortIsFree } from '../../../services/cli/up/nats-server.ts';
import { until, within } from './waits.ts';

export const CLI = shippedFile('dist', 'services', 'cli', 'main.js');
const START_MS = 300_000;
const RUN_MS = 1_200_000;

/** Ports below the range that the system hands to outgoing connections, which could take one before it is used. */
export async function freePorts(count: number): Promise<number[]> {
  const ports = new Set<number>();
  while (ports.size < count) {
    const port = 10_000 + Math.floor(Math.random() * 20_000);
    await assertPortIsFree('127.0.0.1', port).then(
      () => ports.add(port),
      () => undefined,
    );
  }
  return [...ports];
}

type PrivateLab = Awaited<ReturnType<typeof startPrivateLab>>;
type RunOptions = { env?: NodeJS.ProcessEnv; cwd?: string; input?: string };

export function run(program: string, args: string[], { input, ...options }: RunOptions = {}) {
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
    const env = { ...process.env, ...options.env };
    const child = execFile(
      program,
      args,
      { ...options, env, maxBuffer: 1 << 28, timeout: RUN_MS },
      (error, stdout, stderr) => resolve({ status: error ? Number(error.code ?? NaN) : 0, stdout, stderr }),
    );
    if (input !== undefined) child.stdin!.end(input);
  });
}

/** Resolves once the command has printed `readyText`. */
export async function launch(command: string, args: string[], readyText: string) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const output: string[] = [];
  const ready = new Promise<void>((resolve, reject) => {
    child.on('close', () => reject(new Error(`"${args[0]}" did not start:\n${output.join('\n')}`)));
    createInterface({ input: child.stdout }).on('line', (line) => {
      output.push(line);
      if (line.includes(readyText)) resolve();
    });
  });
  await within(START_MS, `"${args[0]}" to start`, ready).catch(async (error: unknown) => {
    await endProcess(child);
    throw error;
  });
  return { child, output };
}

/** `tablehand up` on ports and data of its own, so that it disturbs no lab that is already running. */
export async function startPrivateLab(flags: string[] = [], command = CLI) {
  const [natsPort, port, simGcodePort, simCameraPort, guestPort] = await freePorts(5);
  const dataDir = await mkdtemp(join(tmpdir(), 'tablehand-lab-'));
  const own = { 'nats-port': natsPort, port, 'sim-gcode-port': simGcodePort, 'sim-camera-port': simCameraPort };
  const ownFlags = Object.entries({ ...own, 'guest-port': guestPort, 'data-dir': dataDir }).map(
    ([flag, value]) => `--${flag}=${value}`,
  );
  const { child: up, output } = await launch(command, ['up', ...ownFlags, ...flags], 'The lab is up');
  const natsUrl = `nats://127.0.0.1:${natsPort}`;
  return {
    natsUrl,
    operatorUrl: signedIn(natsUrl, 'operator', secretsDirectory(dataDir)),
    consoleUrl: `http://127.0.0.1:${port}`,
    gcodePort: simGcodePort!,
    cameraUrl: `http://127.0.0.1:${simCameraPort}`,
    dataDir,
    process: up,
    output,
    async close() {
      await endProcess(up, 30_000);
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}

/** Closes the lab after the work, however that ends. */
export async function withLab<T>(flags: string[], work: (bus: Bus, lab: PrivateLab) => Promise<T>): Promise<T> {
  const lab = await startPrivateLab(flags);
  let bus: Bus | undefined;
  try {
    bus = await quietBus(lab.natsUrl);
    return await work(bus, lab);
  } finally {
    await bus?.close();
    await lab.close();
  }
}

/** Resolves once it has connected to its gantry. */
export async function startBridge(natsUrl: string, flags: string[]) {
  const { child, output } = await launch(CLI, ['bridge', `--nats-url=${natsUrl}`, ...flags], 'The rig is idle');
  return { output, close: () => endProcess(child) };
}

/** A pseudo-terminal that leads to a TCP port. */
export async function serialPortTo(port: number) {
  const path = join(tmpdir(), `tablehand-tty-${port}`);
  const socat = spawn(requireProgram('socat'), [`pty,raw,echo=0,link=${path}`, `tcp:127.0.0.1:${port},nodelay`]);
  await until(30_000, `socat to make ${path}`, () => existsSync(path));
  return { path, close: () => endProcess(socat) };
}

export const quietBus = (natsUrl: string): Promise<Bus> =>
  Bus.connect(natsUrl, 'benchmark', createLog('benchmark', 'critical', console.error));

/** A shipped profile with some sections replaced, in a file that lasts while `start` reads it. */
export async function withProfile<T>(
  shipped: string,
  changes: object,
  start: (path: string) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'tablehand-profile-'));
  const original = parse(await readFile(shippedFile('infra', 'rigs', `${shipped}.yaml`), 'utf8')) as object;
  await writeFile(join(folder, 'rig.yaml'), stringify({ ...original, ...changes }));
  return start(join(folder, 'rig.yaml')).finally(() => rm(folder, { recursive: true }));
}
