// A lab whose processes nobody supervises, so that each can be killed, frozen and started again.
import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { LogRecord } from '../../../contracts/lab/health.ts';
import type { ServiceName } from '../../../contracts/messages/names.ts';
import { secretsDirectory, signedIn } from '../../../lib/bus/secrets.ts';
import { Lab } from '../../../lib/lab/lab.ts';
import { openStorage } from '../../../lib/storage/storage.ts';
import { endProcess } from '../../../lib/system/programs.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { startNatsServer } from '../../../services/cli/up/nats-server.ts';
import { CLI, freePorts, quietBus } from './private-lab.ts';

const START_MS = 180_000;

export class Member {
  child!: ChildProcess;
  isReady = false;

  constructor(
    readonly name: ServiceName | 'nats',
    private readonly launch: (member: Member) => ChildProcess | Promise<ChildProcess>,
  ) {}

  async start(): Promise<void> {
    this.isReady = false;
    this.child = await this.launch(this);
    for (const began = performance.now(); !this.isReady; await sleep(50)) {
      if (this.child.exitCode !== null || performance.now() - began > START_MS)
        throw new Error(`The ${this.name} did not start.`);
    }
  }

  /** With no grace, by `kill -9`. */
  end(graceMs?: number): Promise<void> {
    return endProcess(this.child, graceMs);
  }

  async freeze(ms: number): Promise<void> {
    this.child.kill('SIGSTOP');
    await sleep(ms);
    this.child.kill('SIGCONT');
  }
}

export class LooseLab {
  readonly members: Member[] = [];
  readonly natsUrl: string;
  operator!: Lab;
  onLog?: (record: LogRecord) => void;

  private constructor(
    readonly dataDir: string,
    natsPort: number,
  ) {
    this.natsUrl = `nats://127.0.0.1:${natsPort}`;
    const launch = (member: Member) => startNatsServer(natsPort, dataDir).finally(() => (member.isReady = true));
    this.members.push(new Member('nats', launch));
  }

  /** With a broker, and no services yet. */
  static async open(): Promise<LooseLab> {
    const lab = new LooseLab(await mkdtemp(join(tmpdir(), 'tablehand-lab-')), (await freePorts(1))[0]!);
    await lab.member('nats').start();
    const bus = await quietBus(signedIn(lab.natsUrl, 'operator', secretsDirectory(lab.dataDir)));
    lab.operator = new Lab(bus, await openStorage(bus.nats));
    return lab;
  }

  member(name: Member['name']): Member {
    return this.members.find((member) => member.name === name)!;
  }

  async add(name: ServiceName, flags: string[] = []): Promise<Member> {
    const env = { ...process.env, TABLEHAND_DATA_DIR: this.dataDir, TABLEHAND_NATS_URL: this.natsUrl };
    const member = new Member(name, () => {
      const child = spawn(CLI, [name, ...flags], { env, stdio: ['ignore', 'pipe', 'inherit', 'ipc'] });
      createInterface({ input: child.stdout! }).on('line', (line) => {
        const record = JSON.parse(line) as LogRecord;
        member.isReady ||= record.message === 'Started.';
        this.onLog?.(record);
      });
      return child;
    });
    this.members.push(member);
    await member.start();
    return member;
  }

  /** Resolves with the console's address. */
  async addGateway(): Promise<string> {
    const [port, guestPort] = await freePorts(2);
    await this.add('gateway', [`--port=${port}`, `--guest-port=${guestPort}`, `--log-dir=${this.dataDir}/logs`]);
    return `http://127.0.0.1:${port}`;
  }

  /** Resolves with the ports of its firmware and its camera. */
  async addSimulator(rig: string, flags: string[]): Promise<Devices> {
    const [gcodePort, cameraPort] = (await freePorts(2)) as [number, number];
    await this.add('simulator', [
      `--rig=${rig}`,
      `--sim-gcode-port=${gcodePort}`,
      `--sim-camera-port=${cameraPort}`,
      ...flags,
    ]);
    return { gcodePort, cameraPort };
  }

  async addBridge(rig: string, { gcodePort, cameraPort }: Devices, flags: string[] = []): Promise<void> {
    const devices = [
      `--gantry-address=tcp://127.0.0.1:${gcodePort}`,
      `--camera-url=http://127.0.0.1:${cameraPort}/snapshot.jpg`,
    ];
    await this.add('hardware-bridge', [`--rig=${rig}`, ...devices, ...flags]);
  }

  async untilReady(): Promise<void> {
    for (const began = performance.now(); performance.now() - began < START_MS; await sleep(200)) {
      if ((await this.operator.health().catch(() => undefined))?.ready) return;
    }
    throw new Error(`The lab is not ready: ${(await this.operator.health()).problems.join('; ')}`);
  }

  async close(): Promise<void> {
    await this.operator.bus.close();
    const [broker, ...services] = this.members;
    await Promise.all(services.map((member) => member.end()));
    await broker!.end();
    await rm(this.dataDir, { recursive: true, force: true });
  }
}

export interface Devices {
  gcodePort: number;
  cameraPort: number;
}
