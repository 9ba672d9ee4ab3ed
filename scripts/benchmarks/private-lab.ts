import { execFile, spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { assertPortIsFree } from '../../services/cli/nats-server.ts';
import { shippedFile } from '../../services/runtime/installation.ts';
import { endProcess } from '../../services/runtime/programs.ts';

export const CLI = shippedFile('dist', 'services', 'cli', 'main.js');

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

export function run(program: string, args: string[], options: { env?: NodeJS.ProcessEnv; cwd?: string } = {}) {
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
    const env = { ...process.env, ...options.env };
    execFile(program, args, { ...options, env, maxBuffer: 1 << 28 }, (error, stdout, stderr) =>
      resolve({ status: error ? Number(error.code ?? NaN) : 0, stdout, stderr }),
    );
  });
}

/** `tablehand up` on ports and data of its own, so that it disturbs no lab that is already running. */
export async function startPrivateLab(flags: string[] = [], command = CLI) {
  const [natsPort, port, simGcodePort, simCameraPort] = await freePorts(4);
  const dataDir = await mkdtemp(join(tmpdir(), 'tablehand-lab-'));
  const own = { 'nats-port': natsPort, port, 'sim-gcode-port': simGcodePort, 'sim-camera-port': simCameraPort };
  const ownFlags = Object.entries({ ...own, 'data-dir': dataDir }).map(([flag, value]) => `--${flag}=${value}`);
  const up = spawn(command, ['up', ...ownFlags, ...flags], { stdio: ['ignore', 'pipe', 'inherit'] });
  const output: string[] = [];
  await new Promise<void>((resolve, reject) => {
    up.on('close', () => reject(new Error(`The lab did not start:\n${output.join('\n')}`)));
    createInterface({ input: up.stdout }).on('line', (line) => {
      output.push(line);
      if (line.startsWith('The lab is up')) resolve();
    });
  });
  return {
    natsUrl: `nats://127.0.0.1:${natsPort}`,
    consoleUrl: `http://127.0.0.1:${port}`,
    process: up,
    output,
    async close() {
      await endProcess(up, 30_000);
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}
