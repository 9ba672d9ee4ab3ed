import { createServer, type Server, type Socket } from 'node:net';
import type { FirmwareName } from '../../../contracts/rig/devices.ts';
import type { Mechanics } from '../../../lib/simulation/mechanics.ts';
import type { Print, VirtualFirmware } from './firmware.ts';
import { VirtualEbb } from './virtual-ebb.ts';
import { VirtualGrbl } from './virtual-grbl.ts';
import { VirtualKlipper } from './virtual-klipper.ts';
import { VirtualMarlin } from './virtual-marlin.ts';

const FIRMWARES: Record<FirmwareName, new (mechanics: Mechanics, print: Print) => VirtualFirmware> = {
  marlin: VirtualMarlin,
  grbl: VirtualGrbl,
  klipper: VirtualKlipper,
  ebb: VirtualEbb,
};

/**
 * A firmware behind a TCP port. As with a USB cable, there is one host at a time, connecting resets the board, and
 * moves that are queued run on when the host goes away. Klipper is a service, which no connection resets.
 */
export function gcodeServer(mechanics: Mechanics, firmware: FirmwareName = 'marlin'): Server {
  let host: Socket | undefined;
  let running: Promise<VirtualFirmware> | undefined;

  async function boot(previous: Promise<VirtualFirmware> | undefined) {
    if (previous && firmware === 'klipper') return previous;
    await (await previous)?.powerOff();
    return new FIRMWARES[firmware](mechanics, (line) => host?.writable && host.write(`${line}\n`));
  }

  return createServer({ noDelay: true, keepAlive: true }, (socket) => {
    socket.on('error', () => socket.destroy());
    if (host?.readable) return void socket.end('echo:Another host is connected.\n');
    host = socket;
    running = boot(running);
    void running.then((board) => socket.setEncoding('latin1').on('data', (text: string) => board.receive(text)));
  });
}
