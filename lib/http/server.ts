import staticFiles from '@fastify/static';
import swagger from '@fastify/swagger';
import websocket from '@fastify/websocket';
import fastify, {
  type FastifyBaseLogger,
  type FastifyError,
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
  type RawReplyDefaultExpression,
  type RawRequestDefaultExpression,
  type RawServerDefault,
} from 'fastify';
import { jsonSchemaTransform, serializerCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { Failure } from '../../contracts/messages/failure.ts';
import { isLoopback } from '../service/listen.ts';
import type { Log } from '../service/log.ts';
import { shippedFile, VERSION } from '../system/installation.ts';
import { refuseOtherSites } from '../../services/gateway/guards/other-sites.ts';
import { httpError, refuseExpectation, refuseUnreadable } from './errors.ts';
import { ARRIVAL_MS, limitRate, limitStreams, limitUploads, RETRY_AFTER_S } from './limits.ts';
import type { GatewaySettings } from '../../services/gateway/settings.ts';
import { requireToken } from '../../services/gateway/guards/token.ts';
import { strictValidatorCompiler } from './validation.ts';

/** Validation, error replies and the limit on requests, and no routes. */
export async function createServer(log: Log, notFound: string) {
  const answerFault = (fault: FastifyError, request: FastifyRequest, reply: FastifyReply) => {
    const { status, error } = httpError(fault, request.routeOptions.bodyLimit);
    if (status === 500) log.error(error.message, { route: request.routeOptions.url, stack: fault.stack });
    if (status === 429 && !reply.hasHeader('retry-after')) reply.header('retry-after', RETRY_AFTER_S);
    return reply.status(status).type('application/json').send({ error });
  };
  const app = fastify({
    forceCloseConnections: true,
    requestTimeout: ARRIVAL_MS,
    // Fastify and Node.js would each answer these themselves, in a shape of their own.
    frameworkErrors: (fault, request, reply) => void answerFault(fault, request, reply),
    clientErrorHandler: refuseUnreadable,
    return503OnClosing: false,
    http: { requireHostHeader: false },
  }).withTypeProvider<ZodTypeProvider>();
  app.server.on('checkExpectation', refuseExpectation);
  app.setValidatorCompiler(strictValidatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler(answerFault);
  app.setNotFoundHandler(() => {
    throw new Failure('not-found', notFound);
  });
  app.addHook('onRequest', ({ raw, headers }, reply, done) => {
    reply.header('content-security-policy', "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'");
    if (raw.httpVersion === '1.1' && !headers.host) throw new Failure('bad-input', 'The request has no Host header.');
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
