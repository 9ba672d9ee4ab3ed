import { fork } from 'node:child_process';
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import { type Action, type GpioGantry, isPinAction, type PinAction } from '../../../contracts/rig/devices.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { connectionClosed, type Gantry, type GantryOptions, notStopped, TIMING } from '../../../lib/machine/gantry.ts';
import { axesOf } from '../../../lib/machine/poses.ts';
import { endProcess } from '../../../lib/system/programs.ts';
import { zLimitsOf } from './frame.ts';
import type { Order, Report } from './stepper.ts';

/** The way to a running stepper. */
export interface StepperLink {
  send(id: number, order: Order): void;
  /** Resolves once it has let go of the pins. */
  end(): Promise<void>;
}

export type StartStepper = (onReport: (report: Report) => void, onEnd: () => void) => StepperLink;

interface Waiter {
  order: Order;
  resolve: (position: Pose) => void;
  reject: (cause: Failure) => void;
}

const ENDING_MS = 2000;

const forkStepper: StartStepper = (onReport, onEnd) => {
  const child = fork(new URL('./stepper-process.js', import.meta.url), {
    execArgv: [],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  child.on('message', onReport).on('error', onEnd).on('exit', onEnd);
  return { send: (id, order) => child.send({ id, order }), end: () => endProcess(child, ENDING_MS) };
};

function pinActionOf(action: Action): PinAction {
  if (isPinAction(action)) return action;
  throw new Failure(
    'invalid-config',
    `The gpio driver takes no G-code such as "${String(action)}"; give it { pin, duty }.`,
  );
}

function checked(value: number, atLeast = -Infinity): number {
  if (!Number.isFinite(value) || value < atLeast) throw new RangeError(`${value} cannot be turned into steps.`);
  return value;
}

/** 28BYJ-48 steppers on a Raspberry Pi's header. The origin is wherever the frame stands on connecting. */
export async function gpioGantry(settings: GpioGantry, options: GantryOptions, start = forkStepper): Promise<Gantry> {
  const safeState = options.safeState === undefined ? undefined : pinActionOf(options.safeState);
  const { silenceMs } = { ...TIMING, ...options.timing };
  const waiting = new Map<number, Waiter>();
  let orders = 0;
  let loss: Failure | undefined;
  let declareLost!: (cause: Failure) => void;
  const lost = new Promise<Failure>((resolve) => (declareLost = resolve));
  let halting: Promise<unknown> | undefined;
  let lastHalt: Promise<unknown> = Promise.resolve();

  function fail(cause: Failure, isSpared?: (order: Order) => boolean) {
    for (const [id, { order, reject }] of waiting) if (!isSpared?.(order) && waiting.delete(id)) reject(cause);
  }

  function lose(cause: Failure) {
    declareLost((loss ??= cause));
    fail(loss);
  }

  function onReport(report: Report) {
    if (report.type === 'button') return options.onButton?.();
    if (report.type === 'done') waiting.get(report.id)?.resolve(report.position);
    else waiting.get(report.id)?.reject(Failure.from(report.problem));
    waiting.delete(report.id);
  }

  const stepper = start(onReport, () => lose(new Failure('gantry-fault', 'The process that drives the motors ended.')));

  function ask(order: Order): Promise<Pose> {
    if (loss) return Promise.reject(loss);
    return new Promise((resolve, reject) => {
      waiting.set(++orders, { order, resolve, reject });
      stepper.send(orders, order);
    });
  }

  async function move(type: 'moveTo' | 'moveBy', place: Partial<Pose>, speedMmPerS: number) {
    for (const axis of axesOf(place)) checked(place[axis]!);
    if (place.zMm && !settings.motors.z) throw new Failure('invalid-config', 'The frame has no Z motor.');
    await ask({ type, place, speedMmPerS: checked(speedMmPerS, Number.MIN_VALUE) });
  }

  function halt(cause: Failure) {
    const halted = ask({ type: 'halt' });
    lastHalt = halted;
    fail(cause, (order) => order.type === 'halt');
    const giveUp = () => lose(new Failure('gantry-fault', 'The process that drives the motors does not answer.'));
    const timer = setTimeout(giveUp, silenceMs);
    halting = halted.catch(() => undefined).then(() => clearTimeout(timer));
    return halted;
  }

  async function close() {
    await halting;
    lose(connectionClosed());
    await stepper.end();
  }

  try {
    await ask({ type: 'open', settings, safeState });
  } catch (error) {
    await close();
    throw error;
  }
  return {
    firmware: { name: 'gpio', version: '2', advice: [] },
    homesZOverBed: false,
    zLimits: zLimitsOf(settings),
    lost,
    moveTo: (target, speedMmPerS) => move('moveTo', target, speedMmPerS),
    moveBy: (offset, speedMmPerS) => move('moveBy', offset, speedMmPerS),
    lift: async (mm, speedMmPerS) => !!settings.motors.z && move('moveBy', { zMm: mm }, speedMmPerS).then(() => true),
    home: () =>
      Promise.reject(new Failure('invalid-config', 'The gpio frame has no switches; home it by camera or by hand.')),
    position: () => ask({ type: 'wait', ms: 0 }),
    dwell: async (ms) => void (await ask({ type: 'wait', ms: checked(ms, 0) })),
    settle: async () => void (await ask({ type: 'wait', ms: 0 })),
    perform: async (action) => void (await ask({ type: 'perform', action: pinActionOf(action) })),
    converse: () => Promise.reject(new Failure('bad-input', 'The gpio driver takes no G-code.').withRemedy('jog')),
    halt,
    stopConfirmed: async () =>
      void (await lastHalt.catch((error: unknown) => Promise.reject(notStopped(messageOf(error))))),
    refuseIfInUse: () => Promise.resolve(),
    close,
  };
}
