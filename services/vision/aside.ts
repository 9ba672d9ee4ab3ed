// A reading cannot be interrupted, and OpenCV's binding cannot be loaded in a second thread. So what is not for a rig is
// read in a process of its own: no rig waits for it, it can be ended at any moment, and its memory goes with it.
import { type ChildProcess, fork } from 'node:child_process';
import type { Frame } from '../../contracts/pictures/frame.ts';
import { namingBrokerTrouble } from '../../lib/bus/broker-trouble.ts';
import type { Frames } from '../../lib/imaging/see.ts';
import { shippedFile } from '../../lib/system/installation.ts';
import { giveWayToRigs } from '../../lib/work/priority.ts';
import { outputOf, type Settled, settled } from '../../lib/work/settled.ts';
import { unlessAborted } from '../../lib/work/waiting.ts';

/** Starting anew costs about a second. */
const IDLE_MS = 60_000;
/** One that a large photo has left bigger than this is ended as soon as nothing more is asked of it. */
const BLOATED = { bytes: 230e6, idleMs: 2000 };

export type Errand = { load: Frame } | { store: Buffer };
export type ToAside = { subject: string; request: unknown } | { errand: number; result: Settled<unknown> };
export type FromAside = ({ errand: number } & Errand) | { result: Settled<unknown>; residentBytes: number };

/** Runs one task at a time. */
export class Aside {
  private child?: ChildProcess;
  private idle?: NodeJS.Timeout;
  private finish?: (result: Settled<unknown>) => void;

  constructor(private readonly frames: Frames) {}

  async run(subject: string, request: unknown, signal: AbortSignal): Promise<unknown> {
    clearTimeout(this.idle);
    const finished = new Promise<Settled<unknown>>((resolve) => (this.finish = resolve));
    send((this.child ??= this.start()), { subject, request });
    const result = await unlessAborted(finished, signal).catch((error: unknown) => {
      this.end();
      throw error;
    });
    return outputOf(result);
  }

  end(): void {
    clearTimeout(this.idle);
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }

  private start(): ChildProcess {
    const child = fork(shippedFile('dist', 'services', 'vision', 'aside-process.js'), {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      execArgv: [],
    });
    const lost = () => {
      if (this.child !== child) return;
      this.end();
      this.finish?.({ problem: { code: 'internal', message: 'The reader of photos ended; memory may be short.' } });
    };
    child.on('error', lost).on('exit', lost);
    child.on('message', (message: FromAside) => this.child === child && void this.hear(child, message));
    if (child.pid) giveWayToRigs(child.pid);
    return child;
  }

  private async hear(child: ChildProcess, message: FromAside): Promise<void> {
    if ('errand' in message) {
      const { load, store } = this.frames;
      const doing = 'load' in message ? load(message.load) : store(message.store);
      const result = await settled<unknown>(() =>
        doing.catch((error: unknown) => {
          throw namingBrokerTrouble(error);
        }),
      );
      return send(child, { errand: message.errand, result });
    }
    this.idle = setTimeout(() => this.end(), message.residentBytes > BLOATED.bytes ? BLOATED.idleMs : IDLE_MS);
    this.finish?.(message.result);
  }
}

/** If the process has gone, its exit says so. */
function send(child: ChildProcess, message: ToAside): void {
  child.send(message, () => undefined);
}
