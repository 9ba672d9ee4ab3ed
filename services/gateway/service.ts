import { type Plugin, plugins } from '../../contracts/games/installed.ts';
import { loadFacets } from '../../lib/games/facets.ts';
import type { Serve } from '../../lib/http/serve.ts';
import { Lab } from '../../lib/lab/lab.ts';
import { cannotListen, isLoopback } from '../../lib/service/listen.ts';
import type { ServiceContext } from '../../lib/service/service.ts';
import { Accounts } from './accounts/accounts.ts';
import { Activity } from './accounts/activity.ts';
import { serveAccounts } from './accounts/serve.ts';
import { createApp, withRawBodies } from './app.ts';
import { guardBus } from './guards/bus-door.ts';
import { Narrator } from './history/narrator.ts';
import { Feeds } from './live/feeds.ts';
import { Relay } from './live/relay.ts';
import { keepLogFiles } from './logs/files.ts';
import { bringUpRoutes, browserCameraRoute } from './routes/bring-up.ts';
import { caseRoutes } from './routes/cases.ts';
import { clientRoutes } from './routes/clients.ts';
import { connectingRoutes } from './routes/connecting.ts';
import { historyRoutes } from './routes/history.ts';
import { liveRoutes } from './routes/live.ts';
import { logRoutes } from './routes/logs.ts';
import { monitoringRoutes } from './routes/monitoring.ts';
import { phoneRoutes } from './routes/phone.ts';
import { photoRoutes } from './routes/photos.ts';
import { programRoutes } from './routes/programs.ts';
import { queueRoutes } from './routes/queue.ts';
import { actionRoutes, rigRoutes } from './routes/rigs.ts';
import { stageRoutes } from './routes/stages.ts';
import { tournamentRoutes } from './routes/tournaments.ts';
import type { GatewaySettings } from './settings.ts';
import { FaultWatch } from './watching/faults.ts';
import { startMetrics } from './watching/metrics.ts';
import { tellOfJobs } from './watching/webhook/news.ts';
import { serveWebhook } from './watching/webhook/serve.ts';
import { Webhook } from './watching/webhook/webhook.ts';

export async function start(context: ServiceContext<GatewaySettings>) {
  const { bus, storage, log, settings, signal, onShutdown } = context;
  const watch = new FaultWatch();
  const lab = new Lab(bus, storage, () => watch.faults);
  const people = { accounts: await Accounts.open(context), activity: await Activity.open(bus) };
  const app = await createApp(log, settings, lab, people);
  guardBus(lab, people);
  const [games, narrator] = await Promise.all([loadFacets<Serve, Plugin>(plugins(), 'serve'), Narrator.load(lab)]);
  const [feeds, relay] = [new Feeds(bus, settings.liveFps), new Relay(bus, narrator)];
  const webhook = await Webhook.open(context);
  tellOfJobs(webhook, lab);
  serveWebhook(webhook, app, bus);
  monitoringRoutes(app, lab, startMetrics({ app, lab, feeds, relay, games, watch, webhook }));
  await watch.start(context);
  liveRoutes(app, feeds, relay);
  historyRoutes(app, lab, narrator, settings.logDir);
  caseRoutes(app, lab, games);
  logRoutes(app, lab, settings.logDir);
  serveAccounts(app, lab, people);
  rigRoutes(app, lab);
  programRoutes(app, lab);
  queueRoutes(app, lab);
  bringUpRoutes(app, lab);
  phoneRoutes(app, lab, settings);
  connectingRoutes(app, lab);
  tournamentRoutes(app, lab);
  clientRoutes(app);
  for (const game of games.values()) await game.start?.({ ...context, app, lab, watch: feeds.watch.bind(feeds) });
  await withRawBodies(app, (scope) => {
    actionRoutes(scope, lab);
    browserCameraRoute(scope, lab);
    photoRoutes(scope, lab, storage, games);
    stageRoutes(scope, lab, storage, games);
  });

  const { host, port, logDir, logDays, logMb } = settings;
  if (logDir) {
    const written = keepLogFiles(bus, log, { folder: logDir, days: logDays, bytes: logMb * 1e6 }, signal);
    onShutdown(() => written);
  }
  onShutdown(() => app.close());
  await app.listen({ host, port }).catch((error: unknown) => {
    throw cannotListen(host, port, error);
  });
  const needs = isLoopback(settings.publishedOn ?? host)
    ? ''
    : ', with the token that "tablehand secret console" prints';
  log.info(`The console is at http${settings.tls === 'off' ? '' : 's'}://localhost:${port}${needs}`);
}
