import { prometheusContentType } from 'prom-client';
import { Health } from '../../../contracts/lab/health.ts';
import { asyncApiDocument } from '../../../contracts/subjects/asyncapi.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { VERSION } from '../../../lib/system/installation.ts';

export function monitoringRoutes(app: App, lab: Lab, metrics: () => Promise<string>): void {
  app.get(
    '/healthz',
    {
      schema: { access: 'public', summary: '200 once every service is ready.', response: { 200: Health, 503: Health } },
    },
    async (_request, reply) => {
      const health = await lab.health();
      return reply.status(health.ready ? 200 : 503).send(health);
    },
  );

  app.get('/openapi.json', { schema: { access: 'viewer', summary: 'This API.' } }, () => app.swagger());
  app.get('/asyncapi.json', { schema: { access: 'viewer', summary: 'The subjects of the bus.' } }, () =>
    asyncApiDocument(VERSION),
  );

  app.get('/metrics', { schema: { access: 'metrics', summary: 'Prometheus metrics.' } }, async (_request, reply) =>
    reply.type(prometheusContentType).send(await metrics()),
  );
}
