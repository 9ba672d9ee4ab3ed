import { createServer, type Server, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { Mechanics } from './mechanics.ts';
import { VirtualMarlin } from './virtual-marlin.ts';

/**
 * Marlin behind a TCP port. As with a USB cable, there is one host at a time, connecting resets the board, and
 * moves that are queued run on when the host goes away.
 */
export function gcodeServer(mechanics: Mechanics): Server {
  let host: Socket | undefined;
  let firmware: Promise<VirtualMarlin> | undefined;

  return createServer({ noDelay: true, keepAlive: true }, (socket) => {
    socket.on('error', () => socket.destroy());
    if (host?.readable) return void socket.end('echo:Another host is connected.\n');
    host = socket;
    firmware = (async (previous) => {
      await (await previous)?.powerOff();
      const marlin = new VirtualMarlin(mechanics, (line) => socket.writable && socket.write(`${line}\n`));
      createInterface({ input: socket })
        .on('line', (line) => marlin.receive(line))
        .on('error', () => socket.destroy());
      return marlin;
    })(firmware);
  });
}
