import type { Socket } from 'node:net';
import { collectDefaultMetrics, Counter, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import { type Plugin, pluginOf } from '../../../contracts/games/installed.ts';
import { phaseOf } from '../../../contracts/jobs/history.ts';
import { advanceJob, checkedEntry, type Job } from '../../../contracts/jobs/job.ts';
import { labelOf } from '../../../contracts/jobs/narration.ts';
import { Disk, type Fault } from '../../../contracts/lab/health.ts';
import type { LabOverview } from '../../../contracts/lab/operator.ts';
import { SERVICES } from '../../../contracts/messages/names.ts';
import { RigStatus } from '../../../contracts/rig/rig.ts';
import { collided, jobJournal, logged, motionEnded } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import type { Serve } from '../../../lib/http/serve.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { unlessAborted } from '../../../lib/work/waiting.ts';
import type { Feeds } from '../live/feeds.ts';
import type { Relay } from '../live/relay.ts';
import type { FaultWatch } from './faults.ts';
import type { Webhook } from './webhook/webhook.ts';

const CONFIDENCES = [0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 1];
/** A broker that is frozen must not make the gateway look dead too. */
const OVERVIEW_MS = 2500;
const UNSEEN: LabOverview = { ready: false, problems: [], services: [], rigs: [], faults: [] };

interface Parts {
  app: App;
  lab: Lab;
  feeds: Feeds;
  relay: Relay;
  watch: FaultWatch;
  webhook: Webhook;
  games: Map<Plugin, Serve>;
}

/** Makes metrics whose names start with `tablehand_`. */
function workshop(registry: Registry) {
  const described = (name: string, help: string, labelNames: string[]) => ({
    name: `tablehand_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  return {
    counter: (name: string, help: string, ...labels: string[]) => new Counter(described(name, help, labels)),
    gauge: (name: string, help: string, ...labels: string[]) => new Gauge(described(name, help, labels)),
    histogram: (name: string, help: string, labels: string[], buckets?: number[]) =>
      new Histogram({ ...described(name, help, labels), ...(buckets && { buckets }) }),
  };
}
type Workshop = ReturnType<typeof workshop>;

/** Starts to count. The function that it returns takes the present readings, and gives all in Prometheus's format. */
export function startMetrics(parts: Parts): () => Promise<string> {
  const { lab } = parts;
  const registry = new Registry();
  collectDefaultMetrics({ register: registry, prefix: 'tablehand_gateway_' });
  const make = workshop(registry);
  countJobs(make, parts);
  countEvents(make, lab.bus);
  const [measureLab, measureGateway] = [labGauges(make), gatewayMetrics(make, parts)];
  const measureFaults = faultMetrics(make, parts.watch);
  return async () => {
    measureLab(await unlessAborted(lab.overview(), AbortSignal.timeout(OVERVIEW_MS)).catch(() => UNSEEN));
    measureFaults();
    measureGateway();
    return registry.metrics();
  };
}

function labGauges({ gauge }: Workshop): (overview: LabOverview) => void {
  const ready = gauge('ready', '1 while every service is ready.');
  const instances = gauge('service_instances', 'Instances of a service that are ready.', 'service');
  const rigState = gauge('rig_state', '1 for the state that a rig is in.', 'rig', 'state');
  const jobState = gauge('job_state', "1 for the state of a rig's latest job.", 'rig', 'state');
  const queueLength = gauge('queue_length', 'Jobs that wait for a rig.', 'rig');
  const diskFree = gauge('disk_free_bytes', 'On the disk that holds the jobs.');
  const diskState = gauge('disk_state', '1 for the state of that disk; while it is full, no job begins.', 'state');
  return (overview) => {
    const { disk } = overview;
    diskFree.remove();
    diskState.reset();
    if (disk) {
      diskFree.set(disk.freeBytes);
      for (const state of Disk.shape.state.options) diskState.set({ state }, Number(state === disk.state));
    }
    ready.set(Number(overview.ready));
    for (const service of SERVICES) {
      instances.set({ service }, overview.services.filter((one) => one.service === service && !one.problem).length);
    }
    rigState.reset();
    jobState.reset();
    queueLength.reset();
    for (const { rig, state, job, queue } of overview.rigs) {
      queueLength.set({ rig }, queue?.length ?? 0);
      for (const each of RigStatus.shape.state.options) rigState.set({ rig, state: each }, Number(each === state));
      if (job) jobState.set({ rig, state: job.state }, 1);
    }
  };
}

function faultMetrics({ counter, gauge }: Workshop, watch: FaultWatch): () => void {
  const standing = gauge('fault', '1 while a part is broken, and 0 once it is mended.', 'part', 'rig', 'service');
  const begun = counter('faults_total', 'Times that a part has broken.', 'part', 'rig', 'service');
  const labelsOf = ({ part, rig = '', service = '' }: Fault) => ({ part, rig, service });
  const ever = new Map<string, ReturnType<typeof labelsOf>>();
  watch.on('fault', (fault) => {
    const labels = labelsOf(fault);
    begun.inc(labels);
    ever.set(JSON.stringify(labels), labels);
  });
  return () => {
    for (const labels of ever.values()) standing.set(labels, 0);
    for (const fault of watch.faults) standing.set(labelsOf(fault), 1);
  };
}

function countJobs({ counter, histogram }: Workshop, { lab: { bus }, games }: Parts): void {
  const ended = counter('jobs_total', 'Jobs that have ended.', 'rig', 'outcome');
  const pauses = counter('job_pauses_total', 'Pauses, by the code of their reason.', 'rig', 'code');
  const mishaps = counter('mishaps_total', 'Mishaps that the robot has put right.', 'rig', 'what');
  const lengths = histogram('job_seconds', 'From start to end.', ['game'], exponentialBuckets(5, 2, 10));
  const steps = histogram(
    'step_seconds',
    'Between two entries of a journal.',
    ['game', 'phase'],
    exponentialBuckets(0.025, 2, 13),
  );
  const confidence = histogram('reading_confidence', "Of a job's key frames.", ['game'], CONFIDENCES);

  const latest = new Map<string, Job | undefined>();
  bus.subscribe(jobJournal, {}, (event, { rig, job, time }) => {
    if (!rig || !job || !time) return;
    if (event.type === 'ended') ended.inc({ rig, outcome: labelOf(event.outcome, event.rival) });
    if (event.type === 'paused') pauses.inc({ rig, code: event.reason.code });
    const { type, what } = event as { type: string; what?: unknown };
    if (type === 'mishap' && typeof what === 'string') mishaps.inc({ rig, what });

    const before = latest.get(rig)?.job === job ? latest.get(rig) : undefined;
    latest.set(rig, advanceJob(before, { rig, job, time, event }));
    if (!before) return;
    const { game } = before;
    const secondsSince = (then: string) => (Date.parse(time) - Date.parse(then)) / 1000;
    steps.observe({ game, phase: phaseOf(event, before) }, secondsSince(before.updatedAt));
    if (event.type === 'ended') lengths.observe({ game }, secondsSince(before.startedAt));
    const howSure = games.get(pluginOf(game)!)?.confidenceIn?.(checkedEntry(game, event));
    if (howSure !== undefined) confidence.observe({ game }, howSure);
  });
}

function countEvents({ counter, histogram }: Workshop, bus: Bus): void {
  const motions = histogram('motion_seconds', 'From the arrival of a motion until rest.', ['rig', 'result']);
  const collisions = counter('collisions_total', 'Collisions of a simulated head.', 'rig');
  const lines = counter('log_lines_total', 'Lines that were logged.', 'service', 'level');
  bus.subscribe(motionEnded, {}, ({ ms, error }, { rig }) =>
    motions.observe({ rig, result: error?.code ?? 'done' }, ms / 1000),
  );
  bus.subscribe(collided, {}, (_collision, { rig }) => collisions.inc({ rig }));
  bus.subscribe(logged, {}, ({ service, level }) => lines.inc({ service, level }));
}

function gatewayMetrics({ counter, gauge, histogram }: Workshop, { app, feeds, relay, webhook }: Parts): () => void {
  const viewers = gauge('live_viewers', "Viewers of a rig's live picture.", 'rig');
  const pictures = counter('live_frames_total', 'Distinct live pictures that came from a rig.', 'rig');
  const listeners = gauge('event_listeners', 'Open WebSockets of events.');
  const dropped = counter('event_listeners_dropped_total', 'WebSockets of events that fell too far behind.');
  const requests = histogram('http_seconds', 'Requests to the API.', ['route', 'status'], [0.01, 0.05, 0.25, 1, 5]);
  const backlog = gauge('backlog_bytes', 'The most that waits in the gateway for any one connection.');
  const messages = counter('webhook_messages_total', 'Messages for the webhook, by how they fared.', 'result');
  // A series that begins at 1 shows no increase.
  for (const result of ['sent', 'failed', 'dropped']) messages.inc({ result }, 0);
  webhook.on('settled', (result) => messages.inc({ result }));
  const connections = new Set<Socket>();
  app.server.on('connection', (socket) => connections.add(socket.once('close', () => connections.delete(socket))));
  feeds.on('picture', (rig) => pictures.inc({ rig }));
  relay.on('drop', () => dropped.inc());
  app.addHook('onResponse', ({ routeOptions: { url } }, { statusCode, elapsedTime }, done) => {
    if (url?.startsWith('/api/')) requests.observe({ route: url, status: statusCode }, elapsedTime / 1000);
    done();
  });
  return () => {
    viewers.reset();
    for (const [rig, count] of feeds.viewers()) viewers.set({ rig }, count);
    listeners.set(relay.audience);
    backlog.set([...connections].reduce((most, { writableLength }) => Math.max(most, writableLength), 0));
  };
}
