// Preloaded into the stepper's process, this takes the place of node-libgpiod, so no real chip is ever opened.
// Each change of a line is appended to the file FAKE_GPIO_LOG; without that setting, the binding is missing.
const { appendFileSync, existsSync } = process.getBuiltinModule('node:fs');
const Module = process.getBuiltinModule('node:module');

const log = process.env.FAKE_GPIO_LOG;
const BIAS_PULL_UP = 32;
const claimed = new Set();

class Chip {
  constructor(label) {
    if (label !== 'pinctrl-bcm2711') throw new Error('ENOENT, No such file or directory');
    appendFileSync(log, `${JSON.stringify({ pid: process.pid })}\n`);
  }

  getLine(pin) {
    let level = 0;
    let isPulledUp = false;
    const claim = () => {
      if (claimed.has(pin)) throw new Error('EBUSY, Device or resource busy');
      claimed.add(pin);
    };
    return {
      requestOutputMode: claim,
      requestInputModeFlags(_consumer, flags) {
        claim();
        isPulledUp = flags === BIAS_PULL_UP;
      },
      getValue: () => Number(isPulledUp && !existsSync(`${log}.pressed`)),
      setValue(value) {
        if (value !== level) appendFileSync(log, `${JSON.stringify({ pin, level: (level = value) })}\n`);
      },
    };
  }
}

const load = Module._load;
Module._load = (name, ...rest) => {
  if (name !== 'node-libgpiod') return load(name, ...rest);
  if (!log) throw new Error('Could not locate the bindings file.');
  return { Chip, Line: { RequestFlags: { BIAS_PULL_UP } } };
};
