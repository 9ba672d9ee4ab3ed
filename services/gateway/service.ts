import { hostFriends } from '../../games/gomoku/serve/friends/service.ts';
import { gomokuRoutes } from '../../games/gomoku/serve/routes.ts';
import { correctionRoutes } from '../../games/puzzles/serve/corrections.ts';
import { solutionRoutes } from '../../games/puzzles/serve/solutions.ts';
import { sticksRoutes } from '../../games/sticks/serve/routes.ts';
import { createApp, withRawBodies } from '../../lib/http/server.ts';
import { Feeds } from './live/feeds.ts';
import { Relay } from './live/relay.ts';
import type { GatewaySettings } from './settings.ts';
import { Lab } from '../../lib/lab/lab.ts';
import { cannotListen, isLoopback } from '../../lib/service/listen.ts';
import type { ServiceContext } from '../../lib/service/service.ts';
import { keepLogFiles } from './logs/files.ts';
import { startMetrics } from './metrics.ts';
import { bringUpRoutes, browserCameraRoute } from './routes/bring-up.ts';
import { historyRoutes } from './routes/history.ts';
import { liveRoutes } from './routes/live.ts';
import { logRoutes } from './routes/logs.ts';
import { monitoringRoutes } from './routes/monitoring.ts';
import { photoRoutes } from './routes/photos.ts';
import { actionRoutes, rigRoutes } from './routes/rigs.ts';
import { stageRoutes } from './routes/stages.ts';

export async function start(context: ServiceContext<GatewaySettings>) {
  const { bus, storage, log, settings, signal, onShutdown } = context;
  const lab = new Lab(bus, storage);
  const app = await createApp(log, settings);
  const [feeds, relay] = [new Feeds(bus, settings.liveFps), new Relay(bus)];
  monitoringRoutes(app, lab, startMetrics(app, lab, feeds, relay));
  liveRoutes(app, feeds, relay);
  historyRoutes(app, lab, settings.logDir);
  logRoutes(app, lab, settings.logDir);
  rigRoutes(app, lab);
  gomokuRoutes(app, lab);
  sticksRoutes(app, lab);
  solutionRoutes(app, lab);
  bringUpRoutes(app, lab);
  correctionRoutes(app, lab);
  await hostFriends(context, app, lab, feeds);
  await withRawBodies(app, (scope) => {
    actionRoutes(scope, lab);
    browserCameraRoute(scope, lab);
    photoRoutes(scope, lab, storage);
    stageRoutes(scope, lab, storage);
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
  log.info(`The console is at http://localhost:${port}${needs}`);
}
