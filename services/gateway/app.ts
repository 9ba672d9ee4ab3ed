import staticFiles from '@fastify/static';
import swagger from '@fastify/swagger';
import websocket from '@fastify/websocket';
import fastify, { type FastifyError } from 'fastify';
import {
  jsonSchemaTransform,
  serializerCompiler,
  validatorCompiler,
  type ZodTypeProvider,
} from 'fastify-type-provider-zod';
import { Failure } from '../../contracts/failure.ts';
import { shippedFile, VERSION } from '../runtime/installation.ts';
import type { Log } from '../runtime/log.ts';
import { refuseOtherSites } from './access.ts';
import { httpError } from './errors.ts';

/** Validation and error replies, and no routes. */
export function createServer(log: Log, notFound: string) {
  const app = fastify({ forceCloseConnections: true }).withTypeProvider<ZodTypeProvider>();
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler((fault: FastifyError, request, reply) => {
    const { status, error } = httpError(fault);
    if (status === 500) log.error(error.message, { url: request.url, stack: fault.stack });
    return reply.status(status).type('application/json').send({ error });
  });
  app.setNotFoundHandler(() => {
    throw new Failure('not-found', notFound);
  });
  app.addHook('onRequest', async (_request, reply) => {
    reply.header('content-security-policy', "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'");
  });
  return app;
}

/** A server with the console, but no routes of the API yet. */
export async function createApp(log: Log, hostNames: string) {
  const app = createServer(log, 'There is no such route; /openapi.json lists them.');
  await app.register(websocket, { options: { maxPayload: 1024 } });
  app.addHook('onRequest', (request, _reply, done) => {
    refuseOtherSites(request.headers, hostNames);
    done();
  });
  await app.register(swagger, {
    openapi: { openapi: '3.1.0', info: { title: 'Tablehand', version: VERSION } },
    transform: jsonSchemaTransform,
  });
  await app.register(staticFiles, { root: shippedFile('dist', 'console') });
  return app;
}

export type App = ReturnType<typeof createServer>;

/** Adds routes whose body is plain bytes, whatever type it claims to be. */
export async function withRawBodies(app: App, addRoutes: (scope: App) => void): Promise<void> {
  await app.register((scope, _options, registered) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, parsed) => parsed(null, body));
    addRoutes(scope.withTypeProvider());
    registered();
  });
}
