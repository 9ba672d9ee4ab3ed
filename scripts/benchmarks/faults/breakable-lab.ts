// A lab whose camera, gantry and services can be broken and mended, and the three places where that must show.
import { copyFile, mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer as createHttpServer, get } from 'node:http';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import type { Fault, LogRecord } from '../../../contracts/lab/health.ts';
import type { LabOverview } from '../../../contracts/lab/operator.ts';
import type { Problem } from '../../../contracts/messages/problem.ts';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { touchBedMarkers } from '../../../lib/lab/simulated-person.ts';
import { listen } from '../../../lib/service/listen.ts';
import { freePorts, quietBus, startPrivateLab, withProfile } from '../labs/private-lab.ts';

type Health = 'whole' | 'unplugged' | 'frozen';

/** Of one of the services that this "tablehand up" has started. */
export async function pidOf({ pid: up }: { pid?: number }, service: string): Promise<number> {
  const children = (await readFile(`/proc/${up}/task/${up}/children`, 'utf8')).trim().split(' ');
  const commands = await Promise.all(children.map((pid) => readFile(`/proc/${pid}/cmdline`, 'utf8')));
  return Number(children.find((_, at) => commands[at]!.endsWith(`\0${service}\0`)));
}

async function gantryCable(port: number) {
  const sockets = new Set<Socket>();
  let health: Health = 'whole';
  const server = createServer({ noDelay: true }, (host) => {
    if (health === 'unplugged') return void host.destroy();
    const machine = connect({ port, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [host, machine],
      [machine, host],
    ] as const) {
      sockets.add(from);
      from.on('data', (bytes) => health === 'whole' && to.write(bytes)).on('error', () => undefined);
      from.on('close', () => sockets.delete(from) && to.destroy());
    }
  });
  function set(next: Health): void {
    health = next;
    if (health !== 'frozen') for (const socket of sockets) socket.destroy();
  }
  return { ...(await listen(server, '127.0.0.1', 0)), set };
}

async function cameraCable(port: number) {
  const grey = await sharp({ create: { width: 960, height: 720, channels: 3, background: 'grey' } })
    .jpeg()
    .toBuffer();
  let health: Health | 'covered' = 'whole';
  const server = createHttpServer(({ url: path, headers }, response) => {
    if (health === 'unplugged') response.destroy();
    if (health === 'covered') response.end(grey);
    if (health !== 'whole') return;
    get({ host: '127.0.0.1', port, path, headers }, (given) =>
      given.pipe(response.writeHead(given.statusCode!, given.headers)),
    ).on('error', () => response.destroy());
  });
  function set(next: typeof health): void {
    health = next;
    server.closeAllConnections();
  }
  return { ...(await listen(server, '127.0.0.1', 0)), set };
}

export async function startBreakableLab() {
  const [gcodePort, cameraPort] = (await freePorts(2)) as [number, number];
  const [gantry, camera] = await Promise.all([gantryCable(gcodePort), cameraCable(cameraPort)]);
  const flags = [
    `--sim-gcode-port=${gcodePort}`,
    `--sim-camera-port=${cameraPort}`,
    `--gantry-address=tcp://127.0.0.1:${gantry.port}`,
    `--camera-url=http://127.0.0.1:${camera.port}/snapshot.jpg`,
    '--sim-speed=100',
    '--sim-camera-resolution=960x720',
  ];
  const quick = { camera: { driver: 'snapshot', url: 'http://127.0.0.1:8081/snapshot.jpg', lagMs: 60 } };
  // A bridge that is started again reads its profile again.
  const folder = await mkdtemp(join(tmpdir(), 'tablehand-profile-'));
  const profile = join(folder, 'rig.yaml');
  await withProfile('simulator-still-bed', quick, (path) => copyFile(path, profile));
  const lab = await startPrivateLab([`--profile=${profile}`, ...flags]);
  const ask = (path: string) => fetch(lab.consoleUrl + path);

  /** Where a fault of this part shows now. The log is read from `since` on. */
  async function showing(part: Fault['part'], since: string) {
    const [metrics, { faults }, { lines }] = await Promise.all([
      ask('/metrics').then((response) => response.text()),
      ask('/api/status').then((response) => response.json() as Promise<LabOverview>),
      ask('/api/logs?service=gateway').then((response) => response.json() as Promise<{ lines: LogRecord[] }>),
    ]);
    const latest = lines.find(({ time, fault, mended }) => (time as string) >= since && (fault ?? mended) === part);
    return {
      metrics: new RegExp(`^tablehand_fault\\{part="${part}".* 1$`, 'm').test(metrics),
      log: !!latest?.fault,
      console: faults.some((fault) => fault.part === part),
    };
  }

  return {
    ...lab,
    gantry,
    camera,
    showing,
    signal: async (service: string, signal: NodeJS.Signals) =>
      void process.kill(await pidOf(lab.process, service), signal),
    async touchMarkers(): Promise<void> {
      const bus = await quietBus(lab.natsUrl);
      await touchBedMarkers(bus, 'sim', seededRandom(1)).finally(() => bus.close());
    },
    /** Resolves with the code of its failure, if it fails. */
    async calibrate(): Promise<string | undefined> {
      const response = await fetch(`${lab.consoleUrl}/api/rigs/sim/calibrate`, { method: 'POST' });
      return ((await response.json()) as { error?: Problem }).error?.code;
    },
    close: () =>
      lab.close().finally(() => Promise.all([gantry.close(), camera.close(), rm(folder, { recursive: true })])),
  };
}
