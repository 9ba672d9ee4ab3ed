// What keeps one client from using up the gateway. docs/limits.md lists these.
import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Failure } from '../../contracts/messages/failure.ts';

export const MEGABYTE = 1024 * 1024;
export const MAX_UPLOAD_MB = 40;
/** For a request to arrive whole. */
export const ARRIVAL_MS = 120_000;
export const REQUESTS = { most: 2000, seconds: 10 };
export const LARGE_UPLOADS_AT_ONCE = 4;
export const MOST_STREAMS = 200;
/** About as long as a few photos take. */
export const RETRY_AFTER_S = 5;

/** A rig's eye must not be shut by what else comes from the same address. */
const isFromRigCamera = ({ routeOptions }: FastifyRequest) => routeOptions.url === '/api/rigs/:rig/camera';

export async function limitRate(app: FastifyInstance): Promise<void> {
  const { most, seconds } = REQUESTS;
  await app.register(rateLimit, {
    max: most,
    timeWindow: 1000 * seconds,
    // Behind a tunnel all guests share an address, and their pictures must not crowd out the player's move.
    keyGenerator: (request) =>
      request.routeOptions.url === '/api/camera.jpg' || isFromRigCamera(request) ? `${request.ip} camera` : request.ip,
    allowList: ({ routeOptions }) => routeOptions.url === '/api/rigs/:rig/stop',
    errorResponseBuilder: () =>
      new Failure('too-many', `One address may make ${most} requests in ${seconds} s; wait, and ask less often.`),
  });
}

/** An upload is held in memory until it has been answered, so the refusal comes before its body is read. */
export function limitUploads(app: FastifyInstance): void {
  const underWay = new Set<FastifyRequest>();
  app.addHook('preParsing', (request, _reply, payload, done) => {
    const { 'content-length': length, 'transfer-encoding': chunks } = request.headers;
    const isLarge = request.routeOptions.bodyLimit > MEGABYTE && (chunks !== undefined || Number(length) > MEGABYTE);
    const rivals = [...underWay].filter((other) => isFromRigCamera(other) === isFromRigCamera(request));
    if (isLarge && rivals.length >= LARGE_UPLOADS_AT_ONCE) {
      throw new Failure('too-many', `${rivals.length} uploads are being read already; try again in a moment.`);
    }
    if (isLarge) underWay.add(request);
    done(null, payload);
  });
  app.addHook('onSend', (request, _reply, payload, done) => {
    underWay.delete(request);
    done(null, payload);
  });
}

/** WebSockets and MJPEG. */
export function limitStreams(app: FastifyInstance): void {
  let open = 0;
  app.addHook('onRequest', ({ ws, routeOptions, socket }, _reply, done) => {
    if (!ws && !routeOptions.url?.endsWith('.mjpg')) return done();
    if (open >= MOST_STREAMS) throw new Failure('too-many', `${open} live views and listeners are open; close some.`);
    open++;
    socket.once('close', () => open--);
    done();
  });
}
