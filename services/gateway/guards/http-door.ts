// Holds each route to the access that it states, notes what people do, and hangs up on a withdrawn token.
import type { Socket } from 'node:net';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Problem } from '../../../contracts/messages/failure.ts';
import type { Access } from '../../../contracts/people/access.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { namedIn } from '../accounts/activity.ts';
import type { People } from '../accounts/serve.ts';
import { requireOwnership, requireRole } from './permission.ts';
import { STRANGER } from './token.ts';

/** The console's files, and the answer that there is no such route, are for every account. */
const accessOf = ({ routeOptions: { url = '/*', schema } }: FastifyRequest): Access | undefined =>
  url === '/*' ? 'viewer' : schema?.access;

export function guardRoutes(app: FastifyInstance, lab: Lab, { accounts, activity }: People): void {
  app.addHook('onRoute', (route) => {
    if (route.schema?.access) Object.assign(route.schema, { 'x-access': route.schema.access });
  });

  const open = new Set<{ name: string; socket: Socket }>();
  accounts.on('lapse', (lapsed) => open.forEach(({ name, socket }) => name === lapsed && socket.destroy()));
  app.addHook('onRequest', (request, reply, done) => {
    const { caller, socket, ws } = request;
    requireRole(accessOf(request), caller);
    const connection = { name: caller.name, socket };
    open.add(connection);
    (ws ? socket : reply.raw).once('close', () => open.delete(connection));
    done();
  });
  app.addHook('onRequest', (request) =>
    requireOwnership(lab, accessOf(request), request.caller, namedIn(request.params)),
  );

  app.addHook('preSerialization', (request, reply, payload, done) => {
    const { method, routeOptions, caller, params } = request;
    const refusal = reply.statusCode < 400 ? undefined : (payload as { error?: Problem }).error?.code;
    const isAct = method !== 'GET' && method !== 'HEAD' && accessOf(request) !== 'public' && routeOptions.url;
    if (isAct && (refusal || !routeOptions.schema?.routine) && caller !== STRANGER && accounts.users.length > 0) {
      const action = `${method} ${routeOptions.url}`;
      activity.note({ user: caller.name, action, ...namedIn(params, payload), refusal });
    }
    done(null, payload);
  });
}
