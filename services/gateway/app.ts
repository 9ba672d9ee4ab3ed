import staticFiles from '@fastify/static';
import swagger from '@fastify/swagger';
import websocket from '@fastify/websocket';
import fastify, {
  type FastifyBaseLogger,
  type FastifyError,
  type FastifyInstance,
  type RawReplyDefaultExpression,
  type RawRequestDefaultExpression,
  type RawServerDefault,
} from 'fastify';
import {
  jsonSchemaTransform,
  serializerCompiler,
  validatorCompiler,
  type ZodTypeProvider,
} from 'fastify-type-provider-zod';
import { Failure } from '../../contracts/failure.ts';
import { shippedFile, VERSION } from '../runtime/installation.ts';
import { isLoopback } from '../runtime/listen.ts';
import type { Log } from '../runtime/log.ts';
import { refuseOtherSites } from './access.ts';
import { httpError } from './errors.ts';
import { ARRIVAL_MS, limitRate, limitStreams, limitUploads } from './limits.ts';
import type { GatewaySettings } from './settings.ts';
import { requireToken } from './token.ts';

/** Validation, error replies and the limit on requests, and no routes. */
export async function createServer(log: Log, notFound: string) {
  const app = fastify({ forceCloseConnections: true, requestTimeout: ARRIVAL_MS }).withTypeProvider<ZodTypeProvider>();
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler((fault: FastifyError, request, reply) => {
    const { status, error } = httpError(fault, request.routeOptions.bodyLimit);
    if (status === 500) log.error(error.message, { route: request.routeOptions.url, stack: fault.stack });
    return reply.status(status).type('application/json').send({ error });
  });
  app.setNotFoundHandler(() => {
    throw new Failure('not-found', notFound);
  });
  app.addHook('onRequest', (_request, reply, done) => {
    reply.header('content-security-policy', "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'");
    done();
  });
  await limitRate(app);
  return app;
}

/** A server with the console, but no routes of the API yet. */
export async function createApp(log: Log, { host, publishedOn = host, hostNames }: GatewaySettings) {
  const app = await createServer(log, 'There is no such route; /openapi.json lists them.');
  await app.register(websocket, { options: { maxPayload: 1024 } });
  app.addHook('onRequest', (request, _reply, done) => {
    refuseOtherSites(request.headers, hostNames);
    done();
  });
  requireToken(app, !isLoopback(publishedOn));
  limitUploads(app);
  limitStreams(app);
  await app.register(swagger, {
    openapi: { openapi: '3.1.0', info: { title: 'Tablehand', version: VERSION } },
    transform: jsonSchemaTransform,
  });
  await app.register(staticFiles, { root: shippedFile('dist', 'console') });
  return app;
}

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

/** Adds routes whose body is plain bytes, whatever type it claims to be. */
export async function withRawBodies(app: App, addRoutes: (scope: App) => void): Promise<void> {
  await app.register((scope, _options, registered) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, parsed) => parsed(null, body));
    addRoutes(scope.withTypeProvider());
    registered();
  });
}
