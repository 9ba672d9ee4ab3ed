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
import { serializerCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { Failure } from '../../contracts/messages/failure.ts';
import type { Log } from '../service/log.ts';
import { httpError, refuseExpectation, refuseUnreadable } from './errors.ts';
import { ARRIVAL_MS, limitRate, RETRY_AFTER_S } from './limits.ts';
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

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;
