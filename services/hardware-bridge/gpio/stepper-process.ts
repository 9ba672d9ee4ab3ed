// A process of its own, so that nothing in the bridge can delay a step. A thread would do for that, but would die
// with a bridge that is killed, leaving coils and pump on.
import { openPins } from './chip.ts';
import { type Order, startStepper } from './stepper.ts';

/** Timers keep whole milliseconds at best, so the end of a wait is slept with the thread blocked. */
const BLOCKING_MS = 3;
const neverSet = new Int32Array(new SharedArrayBuffer(4));
let cancel = () => {};

function wakeAt(time: number, wake: () => void): void {
  cancel();
  const waitMs = time - performance.now();
  if (waitMs > BLOCKING_MS) {
    const timer = setTimeout(wake, Math.min(1000, waitMs - BLOCKING_MS + 1));
    cancel = () => clearTimeout(timer);
  } else {
    // Messages are read before an immediate runs, so a halt comes in between any two steps.
    const immediate = setImmediate(() => {
      Atomics.wait(neverSet, 0, 0, Math.max(0, time - performance.now()));
      wake();
    });
    cancel = () => clearImmediate(immediate);
  }
}

const stepper = startStepper(openPins, (report) => process.connected && process.send!(report), wakeAt);

process.on('message', ({ id, order }: { id: number; order: Order }) => stepper.obey(id, order));
process.on('exit', () => stepper.end());
for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, () => process.exit());
