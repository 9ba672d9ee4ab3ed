import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { asyncApiDocument } from '../../../contracts/asyncapi.ts';
import { Health } from '../../../contracts/health.ts';
import { jobJournal, motionEnded } from '../../../contracts/subjects.ts';
import { decodeEnvelope } from '../../runtime/bus.ts';
import { VERSION } from '../../runtime/installation.ts';
import type { Lab } from '../../runtime/lab.ts';
import type { App } from '../app.ts';

/** A browser that has stopped reading is dropped before it can fill our memory. */
const MAX_BACKLOG_BYTES = 4 * 1024 * 1024;

export function monitoringRoutes(app: App, lab: Lab): void {
  app.get(
    '/healthz',
    { schema: { summary: '200 once every service is ready.', response: { 200: Health, 503: Health } } },
    async (_request, reply) => {
      const health = await lab.health();
      return reply.status(health.ready ? 200 : 503).send(health);
    },
  );

  app.get('/openapi.json', { schema: { summary: 'This API.' } }, () => app.swagger());
  app.get('/asyncapi.json', { schema: { summary: 'The subjects of the bus.' } }, () => asyncApiDocument(VERSION));

  const registry = metricsOf(lab);
  app.get('/metrics', { schema: { summary: 'Prometheus metrics.' } }, async (_request, reply) =>
    reply.type(registry.contentType).send(await registry.metrics()),
  );

  const summary = 'A WebSocket that sends each event of the bus as its envelope, with its subject.';
  app.get('/api/events', { websocket: true, schema: { summary } }, (socket) => {
    const unsubscribe = lab.bus.listen('tablehand.event.>', (message) => {
      if (socket.bufferedAmount > MAX_BACKLOG_BYTES) socket.terminate();
      else socket.send(JSON.stringify({ subject: message.subject, ...decodeEnvelope(message) }));
    });
    socket.on('close', unsubscribe);
  });
}

function metricsOf(lab: Lab): Registry {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, prefix: 'tablehand_gateway_' });
  new Gauge({
    name: 'tablehand_ready',
    help: '1 while every service is ready.',
    registers,
    async collect() {
      this.set(Number((await lab.health()).ready));
    },
  });
  const jobs = new Counter({
    name: 'tablehand_jobs_total',
    help: 'Jobs that have ended.',
    labelNames: ['rig', 'outcome'],
    registers,
  });
  const motions = new Histogram({
    name: 'tablehand_motion_seconds',
    help: 'From the arrival of a motion until rest.',
    labelNames: ['rig', 'result'],
    registers,
  });
  lab.bus.subscribe(jobJournal, { type: 'ended' }, (event, { rig }) => {
    if (event.type === 'ended') jobs.inc({ rig, outcome: event.outcome });
  });
  lab.bus.subscribe(motionEnded, {}, ({ ms, error }, { rig }) =>
    motions.observe({ rig, result: error?.code ?? 'done' }, ms / 1000),
  );
  return registry;
}
