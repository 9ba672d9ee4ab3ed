import staticFiles from '@fastify/static';
import swagger from '@fastify/swagger';
import websocket from '@fastify/websocket';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { LARGEST_ANSWER_BYTES } from '../../contracts/programs/program.ts';
import { secretsDirectory } from '../../lib/bus/secrets.ts';
import { type App, createServer } from '../../lib/http/server.ts';
import type { Lab } from '../../lib/lab/lab.ts';
import { certificateFolder } from '../../lib/service/certificate.ts';
import { isLoopback } from '../../lib/service/listen.ts';
import type { Log } from '../../lib/service/log.ts';
import { shippedFile, VERSION } from '../../lib/system/installation.ts';
import type { People } from './accounts/serve.ts';
import { guardRoutes } from './guards/http-door.ts';
import { limitStreams, limitUploads } from './guards/limits.ts';
import { refuseOtherSites } from './guards/other-sites.ts';
import { authorityRoute, requireTls } from './guards/tls.ts';
import { identifyCallers } from './guards/token.ts';
import type { GatewaySettings } from './settings.ts';

/** A server with the console, but no routes of the API yet. */
export async function createApp(log: Log, settings: GatewaySettings, lab: Lab, people: People) {
  const { host, publishedOn = host, hostNames } = settings;
  const certificates = certificateFolder(settings, secretsDirectory());
  const app = await createServer(log, 'There is no such route; /openapi.json lists them.');
  await app.register(swagger, {
    openapi: { openapi: '3.1.0', info: { title: 'Tablehand', version: VERSION } },
    transform: jsonSchemaTransform,
  });
  await app.register(websocket, { options: { maxPayload: LARGEST_ANSWER_BYTES } });
  app.addHook('onRequest', (request, _reply, done) => {
    refuseOtherSites(request.headers, hostNames);
    done();
  });
  if (certificates) requireTls(app, certificates);
  identifyCallers(app, people.accounts, !isLoopback(publishedOn));
  guardRoutes(app, lab, people);
  limitUploads(app);
  limitStreams(app);
  await app.register(staticFiles, { root: shippedFile('dist', 'console') });
  authorityRoute(app, certificates);
  return app;
}

/** Adds routes whose body is plain bytes, whatever type it claims to be. */
export async function withRawBodies(app: App, addRoutes: (scope: App) => void): Promise<void> {
  await app.register((scope, _options, registered) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, parsed) => parsed(null, body));
    addRoutes(scope.withTypeProvider());
    registered();
  });
}
