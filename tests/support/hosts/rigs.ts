// The real print servers, each in front of a virtual firmware, as rigs of the driver suite.
import { once } from 'node:events';
import { afterAll } from 'vitest';
import { Mechanics } from '../../../lib/simulation/mechanics.ts';
import { connectGantry } from '../../../services/hardware-bridge/connect.ts';
import { gcodeServer } from '../../../services/simulator/machine/gcode-server.ts';
import { PUMP, quietLog } from '../machines.ts';
import { startMoonraker } from './moonraker.ts';
import { startOctoPrint } from './octoprint.ts';

export const FIRMWARE_BEHIND = { octoprint: 'marlin', moonraker: 'klipper' };
export const START = { octoprint: startOctoPrint, moonraker: startMoonraker };

/** They take seconds to start, so the tests of a file share them, one test at a time. */
const servers = {};
afterAll(() => Promise.all(Object.values(servers).map(async (server) => (await server).close())));

export async function driveHost({ onTestFinished }, { driver, url, apiKey }, options) {
  const gantry = await connectGantry({ driver, url, apiKey }, { log: quietLog, safeState: 'M107', ...options });
  onTestFinished(() => gantry.close());
  return gantry;
}

/** A new printer behind the server. `sections` are added to Klipper's configuration. */
export async function hostedPrinter(context, driver, { speedUp = 10, sections } = {}) {
  const name = FIRMWARE_BEHIND[driver];
  const mechanics = new Mechanics(speedUp, () => {});
  const firmware = gcodeServer(mechanics, name).listen(0, '127.0.0.1');
  let received = '';
  firmware.on('connection', (socket) => setImmediate(() => socket.on('data', (text) => (received += text))));
  await once(firmware, 'listening');
  context.onTestFinished(() => void firmware.close());
  const server = await (servers[driver] ??= START[driver]({ snapshotUrl: '/webcam/?action=snapshot' }));
  await server.plug(firmware.address().port, sections);
  return {
    name,
    server,
    speedUp,
    pump: PUMP[name],
    truth: { position: () => mechanics.motorPosition(), pumps: () => mechanics.outputs.pump > 0 },
    /** The lines that have reached the firmware since the last call. */
    received() {
      const lines = received.split('\n').filter(Boolean);
      received = '';
      return lines.map((line) => line.replace(/^N\d+ |\*\d+$/g, ''));
    },
    connect: (options) => driveHost(context, server, options),
  };
}

export const rigs = {
  octoprint: (context) => hostedPrinter(context, 'octoprint'),
  moonraker: (context) => hostedPrinter(context, 'moonraker'),
};
