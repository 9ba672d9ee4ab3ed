// The side of the driver that owns the pins, and the messages by which it is told what to do.
import { type Problem, problemOf } from '../../../contracts/messages/failure.ts';
import type { GpioGantry, PinAction } from '../../../contracts/rig/devices.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { Frame } from './frame.ts';
import type { Pins } from './pins.ts';

export type Order =
  | { type: 'open'; settings: GpioGantry; safeState?: PinAction }
  | { type: 'moveTo' | 'moveBy'; place: Partial<Pose>; speedMmPerS: number }
  | { type: 'wait'; ms: number }
  | { type: 'perform'; action: PinAction }
  | { type: 'halt' };

export type Report =
  { type: 'done'; id: number; position: Pose } | { type: 'failed'; id: number; problem: Problem } | { type: 'button' };

export interface Stepper {
  obey(id: number, order: Order): void;
  /** Leaves the coils released, and every output low or in its safe state. */
  end(): void;
}

/** `wakeAt` replaces the alarm that it set before. */
export function startStepper(
  openPins: (label: string | undefined) => Pins,
  report: (message: Report) => void,
  wakeAt: (time: number, wake: () => void) => void,
): Stepper {
  let frame: Frame | undefined;
  let safeState: PinAction | undefined;
  const tick = () => frame && wakeAt(frame.tick(), tick);

  function makeSafe() {
    frame?.halt();
    if (safeState) frame?.switch(safeState);
  }

  function obey(id: number, order: Order) {
    const done = () => report({ type: 'done', id, position: frame!.position() });
    const attempt = (work: () => void) => {
      try {
        work();
        done();
      } catch (error) {
        report({ type: 'failed', id, problem: problemOf(error) });
      }
    };
    switch (order.type) {
      case 'open':
        return attempt(() => {
          const onButton = () => report({ type: 'button' });
          frame = new Frame(order.settings, openPins(order.settings.chip), () => performance.now(), onButton);
          safeState = order.safeState;
          makeSafe();
        });
      case 'moveTo':
      case 'moveBy':
        return attempt(() => frame![order.type](order.place, order.speedMmPerS));
      case 'wait':
        return frame!.after(order.ms, done);
      case 'perform':
        return frame!.after(0, () => attempt(() => frame!.switch(order.action)));
      case 'halt':
        return attempt(makeSafe);
    }
  }

  return {
    obey(id, order) {
      obey(id, order);
      tick();
    },
    end() {
      frame?.switchOff();
      makeSafe();
      frame = undefined;
    },
  };
}
