// Virtual firmwares behind a pseudo-terminal, which a driver opens through `serialport` as it would a USB port.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import { Failure } from '../../contracts/messages/failure.ts';
import { createLog } from '../../lib/service/log.ts';
import { Mechanics } from '../../lib/simulation/mechanics.ts';
import { connectGantry } from '../../services/hardware-bridge/connect.ts';
import { VirtualEbb } from '../../services/simulator/machine/virtual-ebb.ts';
import { VirtualGrbl } from '../../services/simulator/machine/virtual-grbl.ts';
import { VirtualKlipper } from '../../services/simulator/machine/virtual-klipper.ts';
import { VirtualMarlin } from '../../services/simulator/machine/virtual-marlin.ts';

export const VIRTUAL = { marlin: VirtualMarlin, grbl: VirtualGrbl, klipper: VirtualKlipper, ebb: VirtualEbb };
export const PUMP = {
  marlin: { on: 'M106 S255', off: 'M107' },
  grbl: { on: 'M8', off: 'M9' },
  klipper: { on: 'M106 S255', off: 'M107' },
  ebb: { on: 'PO,B,3,1', off: 'PO,B,3,0' },
};
export const STOP = new Failure('stopped', 'Stop.');
/** For tests that sit out silences. */
export const IMPATIENT = { silenceMs: 1000 };
export const quietLog = createLog('test', 'critical', () => {});

export const soon = (check) => vi.waitFor(check, { timeout: 60_000, interval: 10 });

/** What a promise rejects with, caught at once so that it may be awaited later. */
export const failureOf = (promise) =>
  promise.then(
    () => undefined,
    (error) => error,
  );

export async function drive(
  { onTestFinished },
  address,
  { driver = 'auto', baudRate = 115_200, settings, ...options } = {},
) {
  const gantry = await connectGantry(
    { driver, address, baudRate, plainHoming: true, ...settings },
    { log: quietLog, ...options },
  );
  onTestFinished(() => gantry.close());
  return gantry;
}

/** The far end of a serial port. `onSent` is given each line, without its LF, and each of Grbl's single bytes. */
export async function serialPeer(context, onSent = () => {}) {
  const address = join(tmpdir(), `tablehand-tty-${randomUUID()}`);
  const socat = spawn('socat', [`pty,raw,echo=0,link=${address}`, 'stdio'], { stdio: ['pipe', 'pipe', 'ignore'] });
  const ended = new Promise((resolve) => socat.on('exit', resolve));
  function unplug() {
    socat.kill('SIGKILL');
    return ended;
  }
  context.onTestFinished(() => {
    unplug();
    rmSync(address, { force: true });
  });
  const sent = [];
  let line = '';
  socat.stdin.on('error', () => {});
  socat.stdout.setEncoding('latin1').on('data', (text) => {
    for (const byte of text) {
      if (isSingleByte(byte)) sent.push(byte);
      else if (byte === '\n') sent.push(line);
      else line += byte;
      if (byte === '\n') line = '';
      if (byte === '\n' || isSingleByte(byte)) onSent(sent.at(-1));
    }
  });
  await soon(() => context.expect(existsSync(address)).toBe(true));
  return {
    address,
    sent,
    unplug,
    say: (...lines) => socat.stdin.write(lines.map((text) => `${text}\n`).join(''), 'latin1'),
    /** As these ports give no banner on opening, none is waited for. Heartbeats would only blur what was sent. */
    connect: ({ timing, ...options } = {}) =>
      drive(context, address, { ...options, timing: { bannerMs: 0, heartbeatMs: 600_000, ...timing } }),
  };
}

export const isSingleByte = (text) => text.length === 1 && '?!~\x18'.includes(text);

/** A machine behind a cable whose `toMachine` and `toHost` may change a line, or drop it by returning nothing. */
export async function virtualMachine(context, name, { speedUp = 20, config, Firmware = VIRTUAL[name] } = {}) {
  const mechanics = new Mechanics(speedUp, () => {});
  const cable = { toMachine: (line) => line, toHost: (line) => line };
  const said = [];
  let firmware;
  const inject = (text) => firmware.receive(isSingleByte(text) ? text : `${text}\n`);
  const peer = await serialPeer(context, (text) => {
    const carried = cable.toMachine(text);
    if (carried !== undefined) inject(carried);
  });
  async function boot() {
    await firmware?.powerOff();
    firmware = new Firmware(
      mechanics,
      (line) => {
        said.push(line.trim());
        const carried = cable.toHost(line.trim());
        if (carried !== undefined) peer.say(carried);
      },
      config,
    );
    firmware.onRestart = boot;
  }
  await boot();
  context.onTestFinished(() => firmware.powerOff());

  const connect = (options) => peer.connect({ safeState: PUMP[name].off, ...options });
  return {
    ...peer,
    mechanics,
    outputs: mechanics.outputs,
    /** Of the first boot. */
    otherWork: firmware.otherWork,
    firmware: () => firmware,
    cable,
    said,
    boot,
    /** Reaches the firmware as if from its own panel. */
    inject,
    connect,
    async homed(options) {
      const gantry = await connect(options);
      await gantry.home('xy');
      if (name !== 'grbl') await gantry.home('z');
      peer.sent.length = said.length = 0;
      return gantry;
    },
    /** What was sent, without Marlin's line numbers and checksums. */
    commands: () => peer.sent.map((line) => line.replace(/^N\d+ |\*\d+$/g, '')),
  };
}

/** Changes the first line that matches, and lets the others through. */
export function firstMatch(pattern, change) {
  let isDone = false;
  return (line) => {
    if (isDone || !pattern.test(line)) return line;
    isDone = true;
    return change(line);
  };
}
