// The real print servers, each in front of a virtual firmware.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll } from 'vitest';
import { Mechanics } from '../../../lib/simulation/mechanics.ts';
import { connectGantry } from '../../../services/hardware-bridge/connect.ts';
import { PUMP, quietLog, VIRTUAL } from '../machines.ts';
import { startMoonraker } from './moonraker.ts';
import { startOctoPrint } from './octoprint.ts';

export const FIRMWARE_BEHIND = { octoprint: 'marlin', moonraker: 'klipper' };
export const START = { octoprint: startOctoPrint, moonraker: startMoonraker };

/** They take seconds to start, so the tests of a file share them, one test at a time. */
const servers = {};
afterAll(() => Promise.all(Object.values(servers).map(async (server) => (await server).close())));

export async function driveHost({ onTestFinished }, { driver, url, apiKey }, options) {
  const gantry = await connectGantry(
    { driver, url, apiKey, liftMmPerS: 10 },
    { log: quietLog, safeState: 'M107', ...options },
  );
  onTestFinished(() => gantry.close());
  return gantry;
}

/** A new printer behind the server. `sections` are added to Klipper's configuration. */
export async function hostedPrinter(context, driver, { speedUp = 10, sections, Firmware, config } = {}) {
  const name = FIRMWARE_BEHIND[driver];
  const mechanics = new Mechanics(speedUp, () => {});
  let received = '';
  let board;
  // A new connection resets the board.
  const cable = createServer({ noDelay: true }, async (socket) => {
    socket.on('error', () => {});
    await board?.powerOff();
    board = new (Firmware ?? VIRTUAL[name])(mechanics, (line) => socket.writable && socket.write(`${line}\n`), config);
    socket.setEncoding('latin1').on('data', (text) => {
      received += text;
      board.receive(text);
    });
  }).listen(0, '127.0.0.1');
  await once(cable, 'listening');
  context.onTestFinished(() => void cable.close());
  const server = await (servers[driver] ??= START[driver]({ snapshotUrl: '/webcam/?action=snapshot' }));
  await server.plug(cable.address().port, sections);
  return {
    name,
    server,
    speedUp,
    pump: PUMP[name],
    truth: { position: () => mechanics.motorPosition(), pumps: () => mechanics.outputs.pump > 0 },
    board: () => board,
    /** The lines that have reached the firmware since the last call. */
    received() {
      const lines = received.split('\n').filter(Boolean);
      received = '';
      return lines.map((line) => line.replace(/^N\d+ |\*\d+$/g, ''));
    },
    connect: (options) => driveHost(context, server, options),
  };
}
