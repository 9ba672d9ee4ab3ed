import { once } from 'node:events';
import { connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { promisify } from 'node:util';
import { Failure, messageOf } from '../../contracts/failure.ts';

/** Bytes to and from a controller. */
export interface Wire {
  stream: Duplex;
  /** What was written before still goes out. */
  close(): Promise<void>;
}

const CONNECT_DEADLINE_MS = 5000;

export async function openWire(address: string, baudRate: number): Promise<Wire> {
  try {
    return await (address.startsWith('tcp://') ? openSocket(new URL(address)) : openSerialPort(address, baudRate));
  } catch (error) {
    throw new Failure('gantry-fault', `Cannot open the gantry at ${address} (${messageOf(error)}).`);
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
  return { stream: socket, close: () => Promise.resolve(socket.destroySoon()) };
}

async function openSerialPort(path: string, baudRate: number): Promise<Wire> {
  const { SerialPort } = await import('serialport');
  const port = new SerialPort({ path, baudRate, autoOpen: false });
  await promisify(port.open.bind(port))();
  return {
    stream: port,
    async close() {
      if (!port.isOpen) return;
      await new Promise((resolve) => port.drain(resolve));
      await new Promise((resolve) => port.close(resolve));
    },
  };
}
