// A Raspberry Pi frame behind the pin interface: it knows only what the pins tell it.
import { AXES } from '../../contracts/rig/motion.ts';
import { gpioGantry } from '../../services/hardware-bridge/gpio/gantry.ts';
import { startStepper } from '../../services/hardware-bridge/gpio/stepper.ts';
import { quietLog } from './machines.ts';

export const FRAME = {
  driver: 'gpio',
  motors: {
    x: { pins: [23, 24, 25, 18], stepsPerMm: 20 },
    y: { pins: [4, 5, 6, 17], stepsPerMm: 20 },
    z: { pins: [12, 16, 20, 21], stepsPerMm: 25 },
  },
  maxStepsPerS: 900,
  buttonPin: 27,
};
export const FRAME_PUMP = { on: { pin: 26, duty: 0.5, hertz: 50 }, off: { pin: 26, duty: 0, hertz: 50 } };

/** The rotor turns towards the field, whose direction is the sum of the coils that are on. */
function rotor() {
  const turning = { count: 0, isHeld: false, stepTimes: [], follow };
  function follow([a, b, c, d], now) {
    turning.isHeld = Boolean(a || b || c || d);
    if (!turning.isHeld) return;
    if ((a && c) || (b && d)) throw new Error('Opposite coils are on.');
    const eighths = Math.round(Math.atan2(b - d, a - c) / (Math.PI / 4));
    const turn = ((((eighths - turning.count) % 8) + 12) % 8) - 4;
    if (Math.abs(turn) > 1) throw new Error(`The field jumped by ${turn} half-steps.`);
    if (turn !== 0) turning.stepTimes.push(now);
    turning.count += turn;
  }
  return turning;
}

export function fakeFrame(now = () => performance.now(), settings = FRAME) {
  const motors = Object.values(settings.motors);
  const rotors = motors.map(rotor);
  /** By pin: every change, as [time, isHigh]. */
  const edges = {};
  const button = { isDown: false };
  const pins = {
    outputs: ([first]) => {
      const turning = rotors[motors.findIndex((motor) => motor.pins[0] === first)];
      if (turning) return (levels) => turning.follow(levels, now());
      edges[first] = [];
      return ([isHigh]) => isHigh !== (edges[first].at(-1)?.[1] ?? false) && edges[first].push([now(), isHigh]);
    },
    input: () => () => !button.isDown,
  };
  const mm = (index) => (rotors[index] ? rotors[index].count / motors[index].stepsPerMm : 0);
  const position = () => Object.fromEntries(AXES.map((axis, index) => [axis, mm(index)]));
  return { pins, rotors, edges, button, position };
}

/** The driver, with its stepper in this process. */
export async function driveFrame({ onTestFinished }, pins, options, settings = FRAME) {
  const gantry = await gpioGantry(settings, { log: quietLog, ...options }, (onReport) => {
    let timer;
    const wakeAt = (time, wake) => {
      clearTimeout(timer);
      if (time < Infinity) timer = setTimeout(wake, time - performance.now());
    };
    const stepper = startStepper(
      () => pins,
      (report) => setImmediate(onReport, report),
      wakeAt,
    );
    return { send: stepper.obey, end: async () => stepper.end() };
  });
  onTestFinished(gantry.close);
  return gantry;
}
