import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { connect } from 'node:net';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { Failure, messageOf } from '../../contracts/messages/failure.ts';
import { unlessAborted } from '../../lib/work/waiting.ts';
import { holderOf } from './port-holder.ts';

/** Bytes to and from a controller. */
export interface Wire {
  input: Readable;
  /** Hands the bytes to the operating system before it returns, or throws. */
  write(text: string): void;
  /** What was written before still goes out. With `forReset`, the next opening resets a board that is wired for it. */
  close(forReset?: boolean): Promise<void>;
}

const CONNECT_DEADLINE_MS = 5000;
const CLOSE_DEADLINE_MS = 1000;

const FREE_IT = 'close that, or if it is OctoPrint or Klipper, connect to its web address instead';

const CURES: [cause: RegExp, cure: string][] = [
  [/No such file|File not found/i, 'there is no such port; plug the machine in, and look in /dev/serial/by-id'],
  [/Permission denied|not permitted/i, 'permission is denied; add this user to the group dialout, and log in again'],
  [/lock port|busy|Access denied/i, `the port is locked by another program; ${FREE_IT}`],
  [/Input\/output error|EIO/, 'it is a pseudo-terminal from outside this container; reach Klipper through Moonraker'],
  [/ioctl/i, 'it is not a serial port; look in /dev/serial/by-id'],
  [/baud/i, 'the port does not take this baud rate; set gantry.baudRate to that of the firmware'],
  [/ECONNREFUSED/, 'nothing listens there; start the simulator or the serial server'],
  [/ENOTFOUND|EAI_AGAIN|UNREACH|aborted/, 'the host cannot be reached; check its name and the network'],
];

const briefly = (work: Promise<unknown>) =>
  unlessAborted(work, AbortSignal.timeout(CLOSE_DEADLINE_MS)).catch(() => undefined);

export function cannotOpen(address: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const cause = `${messageOf(error)} ${(error as NodeJS.ErrnoException).code ?? ''}`.replaceAll(address, '');
  const cure = CURES.find(([pattern]) => pattern.test(cause))?.[1];
  return new Failure('gantry-fault', `Cannot open the gantry at ${address}: ${cure ?? messageOf(error)}.`);
}

export async function openWire(address: string, baudRate: number): Promise<Wire> {
  try {
    return await (address.startsWith('tcp://') ? openSocket(new URL(address)) : openSerialPort(address, baudRate));
  } catch (error) {
    throw cannotOpen(address, error);
  }
}

async function openSocket({ hostname, port }: URL): Promise<Wire> {
  const socket = connect({
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port),
    noDelay: true,
    keepAlive: true,
  });
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(CONNECT_DEADLINE_MS) });
  } catch (error) {
    socket.destroy();
    throw error;
  }
  return {
    input: socket,
    write: (text) => socket.write(text),
    async close() {
      // A server that takes one host at a time is free again once it has closed its own side.
      if (!socket.closed) await briefly(once(socket.end(), 'close'));
      socket.destroy();
    },
  };
}

/**
 * Many boards reset as DTR rises, which ends a print. Opening a port raises it, so it is left up on closing. The
 * library can only set that flag, and never clears it.
 */
async function setHangUp(path: string, hangsUp: boolean): Promise<void> {
  if (process.platform === 'win32') return;
  const device = process.platform === 'linux' ? '-F' : '-f';
  await briefly(once(spawn('stty', [device, path, hangsUp ? 'hupcl' : '-hupcl'], { stdio: 'ignore' }), 'exit'));
}

async function openSerialPort(path: string, baudRate: number): Promise<Wire> {
  const holder = await holderOf(path);
  if (holder)
    throw new Failure('gantry-fault', `Cannot open the gantry at ${path}: ${holder} has the port; ${FREE_IT}.`);
  const { SerialPort } = await import('serialport');
  const port = new SerialPort({ path, baudRate, autoOpen: false, hupcl: process.platform === 'win32' });
  await promisify(port.open.bind(port))();
  // A port that is unplugged between two reads gives empty ones, which the library would repeat for ever.
  if (process.platform === 'linux' && port.port && 'poller' in port.port) {
    port.port.poller.once('disconnect', () => setImmediate(() => port.isOpen && port.close()));
  }
  await setHangUp(path, false);
  return {
    input: port,
    write(text) {
      if (!port.isOpen) throw new Error('the port is closed');
      if (process.platform === 'win32') return void port.write(text);
      // The library writes from Node's thread pool, where a stop would wait behind file and image work.
      if (writeSync(port.port!.fd!, text) < Buffer.byteLength(text)) throw new Error('the port takes no more');
    },
    async close(forReset) {
      if (!port.isOpen) return;
      if (forReset) await setHangUp(path, true);
      await briefly(new Promise((resolve) => port.drain(resolve)));
      await new Promise((resolve) => port.close(resolve));
    },
  };
}
