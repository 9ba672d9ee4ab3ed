// What keeps one client from using up the gateway's memory and connections.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Failure } from '../../../contracts/messages/failure.ts';
import { OPERATOR } from '../../../contracts/people/access.ts';
import { MEGABYTE } from '../../../lib/http/limits.ts';

export const MAX_UPLOAD_MB = 40;
export const LARGE_UPLOADS_AT_ONCE = 4;
export const MOST_STREAMS = 200;
/** Beside those, for each account. */
export const MOST_OWN_STREAMS = 20;

/** A rig's eye must not be shut by other uploads. */
const isFromRigCamera = ({ routeOptions }: FastifyRequest) => routeOptions.url === '/api/rigs/:rig/camera';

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
  const counts = new Map<string, number>();
  app.addHook('onRequest', ({ ws, routeOptions, socket, caller: { name } }, _reply, done) => {
    if (!ws && !routeOptions.url?.endsWith('.mjpg')) return done();
    const open = counts.get(name) ?? 0;
    if (open >= (name === OPERATOR.name ? MOST_STREAMS : MOST_OWN_STREAMS))
      throw new Failure('too-many', `${open} live views and listeners are open; close some.`);
    counts.set(name, open + 1);
    socket.once('close', () => counts.set(name, counts.get(name)! - 1));
    done();
  });
}
