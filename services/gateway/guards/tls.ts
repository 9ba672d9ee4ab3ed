// TLS on the console's one port. Plain HTTP is still heard there, so that an old bookmark leads somewhere.
import { readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import type { FastifyInstance } from 'fastify';
import { Failure } from '../../../contracts/messages/failure.ts';
import { readCertificate } from '../../../lib/service/certificate.ts';

/** The first byte of every TLS connection. */
const HANDSHAKE = 0x16;
const FIRST_BYTE_MS = 30_000;
/** For a supervisor and Prometheus beside the lab, and for a client that does not trust it yet. */
const ALSO_PLAIN = ['/healthz', '/metrics', '/ca.pem'];

/** `folder` is undefined in a lab without TLS. */
export function authorityRoute(app: FastifyInstance, folder: string | undefined): void {
  const summary = 'What a program must trust to reach a lab that signs its own certificate.';
  app.get('/ca.pem', { schema: { access: 'public', summary } }, async (_request, reply) => {
    const authority = folder && (await readFile(join(folder, 'ca.pem')).catch(() => undefined));
    if (!authority) throw new Failure('not-found', 'This lab does not sign its own certificate.');
    return reply.type('application/x-pem-file').send(authority);
  });
}

export function requireTls(app: FastifyInstance, folder: string): void {
  const { server } = app;
  const listeners = server.listeners('connection') as ((socket: Socket) => void)[];
  const serve = (socket: Socket) => listeners.forEach((listener) => listener.call(server, socket));
  const tls = createServer({ ...readCertificate(folder), handshakeTimeout: FIRST_BYTE_MS }, serve);
  tls.on('tlsClientError', (_error, socket) => socket.destroy());
  const sockets = new Set<Socket>();
  server.removeAllListeners('connection').on('connection', (socket: Socket) => {
    const hangUp = () => socket.destroy();
    const patience = setTimeout(hangUp, FIRST_BYTE_MS).unref();
    sockets.add(socket.on('error', hangUp).on('close', () => sockets.delete(socket)));
    socket.once('data', (bytes: Buffer) => {
      clearTimeout(patience);
      socket.pause().unshift(bytes);
      if (bytes[0] === HANDSHAKE) return void tls.emit('connection', socket);
      serve(socket);
      socket.resume();
    });
  });
  // The server closes only those that have come as far as HTTP.
  app.addHook('preClose', (done) => {
    for (const socket of sockets) socket.destroy();
    done();
  });

  app.addHook('onRequest', async ({ protocol, method, url, headers, routeOptions }, reply) => {
    if (protocol === 'https' || ALSO_PLAIN.includes(routeOptions.url!)) return;
    if (method === 'GET' && url === '/') return reply.redirect(`https://${headers.host}/`);
    throw new Failure('forbidden', `This lab is encrypted; use https://${headers.host}, or wss:// for a WebSocket.`);
  });
}
