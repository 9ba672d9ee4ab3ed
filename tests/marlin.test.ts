// The bridge's Marlin driver against the simulator's firmware, over a real socket and a real serial device.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { Failure } from '../contracts/failure.ts';
import { marlinGantry } from '../services/hardware-bridge/marlin/gantry.ts';
import { MarlinLink } from '../services/hardware-bridge/marlin/link.ts';
import { openWire } from '../services/hardware-bridge/wire.ts';
import { listen } from '../services/runtime/listen.ts';
import { createLog } from '../services/runtime/log.ts';
import { gcodeServer } from '../services/simulator/machine/gcode-server.ts';
import { Mechanics } from '../services/simulator/machine/mechanics.ts';
import { seededRandom } from '../services/simulator/random.ts';
import { eventually } from './support/broker.ts';

async function serve(server) {
  const { port, close } = await listen(server, '127.0.0.1', 0);
  onTestFinished(close);
  return port;
}

/** A machine behind a cable whose `toMachine` and `toHost` may change a line, or drop it by returning nothing. */
async function machine(speedUp = 1000) {
  const mechanics = new Mechanics(speedUp, () => {});
  const firmwarePort = await serve(gcodeServer(mechanics));
  const cable = { toMachine: (line) => line, toHost: (line) => line };
  const port = await serve(
    createServer({ noDelay: true }, (host) => {
      const firmware = connect({ port: firmwarePort, host: '127.0.0.1', noDelay: true });
      for (const [from, to, way] of [
        [host, firmware, 'toMachine'],
        [firmware, host, 'toHost'],
      ]) {
        from.on('error', () => {}).on('close', () => to.end());
        createInterface({ input: from })
          .on('error', () => {})
          .on('line', (line) => {
            const carried = cable[way](line);
            if (carried && to.writable) to.write(`${carried}\n`);
          });
      }
    }),
  );
  return { mechanics, cable, port, address: `tcp://127.0.0.1:${port}` };
}

async function drive(address, timing = { silenceMs: 250, settleMs: 30 }) {
  const link = new MarlinLink(
    await openWire(address, 115_200),
    createLog('test', 'critical', () => {}),
    timing,
  );
  onTestFinished(() => link.close());
  return { link, gantry: await marlinGantry(link) };
}

async function serialPortTo(port) {
  const device = join(tmpdir(), `tablehand-tty-${port}`);
  const socat = spawn('socat', [`pty,raw,echo=0,link=${device}`, `tcp:127.0.0.1:${port}`]);
  onTestFinished(() => void socat.kill());
  await eventually(() => expect(existsSync(device)).toBe(true));
  return device;
}

test.each(['TCP', 'a serial port'])('over %s it homes, moves, and resolves only at rest', async (kind) => {
  const { mechanics, address, port } = await machine(20);
  const { gantry } = await drive(kind === 'TCP' ? address : await serialPortTo(port), {
    silenceMs: 3000,
    settleMs: 50,
  });
  await gantry.home('xy');
  await gantry.home('z');
  await gantry.moveTo({ xMm: 120.5, yMm: 1e-7, zMm: 10 }, 20);
  await gantry.settle();
  expect(mechanics.motorPosition()).toEqual({ xMm: 120.5, yMm: 0, zMm: 10 });
});

const damage = {
  'a changed character': (cable, now) => (cable.toMachine = (line) => (now() ? line.replace(/ [GM]/, ' T') : line)),
  'a lost checksum': (cable, now) => (cable.toMachine = (line) => (now() ? line.split('*')[0] : line)),
  'a lost first byte': (cable, now) => (cable.toMachine = (line) => (now() ? line.slice(1) : line)),
  'a lost line': (cable, now) => (cable.toMachine = (line) => (now() ? '' : line)),
  'a lost answer': (cable, now) => (cable.toHost = (line) => (now() ? '' : line)),
  'a fork that sends no ok after a Resend': (cable, now) => {
    let previous = '';
    cable.toMachine = (line) => (now() ? `${line}1` : line);
    cable.toHost = (line) => ([previous, (previous = line)][0].startsWith('Resend') && line === 'ok' ? '' : line);
  },
};

test.each(Object.keys(damage))('with %s now and then, each relative move runs exactly once', async (kind) => {
  const { mechanics, cable, address } = await machine();
  const { gantry } = await drive(address);
  const before = mechanics.motorPosition().zMm;
  const random = seededRandom(5);
  let faults = 0;
  damage[kind](cable, () => random.next() < 0.12 && ++faults);
  for (let lift = 0; lift < 15; lift++) await gantry.lift(1, 20);
  await gantry.settle();
  expect(faults).toBeGreaterThan(2);
  expect(mechanics.motorPosition().zMm).toBeCloseTo(before + 15);
});

test('a long silent move is waited out while the firmware says that it is busy', async () => {
  const { mechanics, address } = await machine(1);
  const { gantry } = await drive(address, { silenceMs: 1500, settleMs: 50 });
  const before = mechanics.motorPosition().zMm;
  await gantry.lift(7, 1);
  await gantry.settle();
  expect(mechanics.motorPosition().zMm).toBeCloseTo(before + 7);
});

test('a halt overtakes the move under way, and the machine can be driven again', async () => {
  const { mechanics, address } = await machine(1);
  const { gantry } = await drive(address);
  const before = mechanics.motorPosition().zMm;
  await gantry.lift(100, 1);
  const waiting = expect(gantry.settle()).rejects.toMatchObject({ code: 'stopped' });
  await gantry.halt(new Failure('stopped', 'Stop.'));
  await waiting;
  const halted = mechanics.motorPosition().zMm;
  expect(halted).toBeLessThan(before + 50);
  await gantry.lift(1, 20);
  await gantry.settle();
  expect(mechanics.motorPosition().zMm).toBeCloseTo(halted + 1);
});

test.each([
  ['restarts', () => 'start', 'restarted'],
  ['halts itself', () => 'Error:Printer halted. kill() called!', 'switch it off and on'],
  ['goes silent', () => '', 'stopped answering'],
])('a machine that %s is lost, with the reason', async (_name, toHost, reason) => {
  const { cable, address } = await machine();
  const { gantry } = await drive(address);
  cable.toHost = toHost;
  await expect(gantry.settle()).rejects.toThrow(reason);
  expect((await gantry.lost).code).toBe('gantry-fault');
});

test('an ok after an unknown command is no success', async () => {
  const { link } = await drive((await machine()).address);
  await expect(link.send('M9999')).rejects.toThrow('does not know "M9999"');
});

test('a device that is absent, or is no Marlin, is named', async () => {
  await expect(drive(join(tmpdir(), 'no-such-tty'))).rejects.toThrow(/Cannot open the gantry at .*no-such-tty/);
  await expect(drive(`tcp://127.0.0.1:${await serve(createServer())}`)).rejects.toThrow(
    'does not answer as Marlin does',
  );
});
