import { once } from 'node:events';
import type { AddressInfo, Server, Socket } from 'node:net';
import { Failure, messageOf } from '../../contracts/messages/failure.ts';

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(host);

export const cannotListen = (host: string, port: number, error: unknown): Failure =>
  new Failure(
    'invalid-config',
    (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
      ? `Port ${port} is already in use on ${host}; stop what uses it, or choose another port.`
      : `Cannot listen on ${host}:${port} (${messageOf(error)}).`,
  );

/** Closing also ends the connections that are still open. */
export async function listen(server: Server, host: string, port: number) {
  const sockets = new Set<Socket>();
  server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw cannotListen(host, port, error);
  });
  return {
    port: (server.address() as AddressInfo).port,
    close: async () => {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}
