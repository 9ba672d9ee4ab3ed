import { z } from 'zod';
import { type InstalledGame, installedGames } from '../../../contracts/games/installed.ts';
import { GameList, type GameListing } from '../../../contracts/games/listing.ts';
import { Job } from '../../../contracts/jobs/job.ts';
import { LabOverview, PlayRequest } from '../../../contracts/lab/operator.ts';
import { Point } from '../../../contracts/messages/geometry.ts';
import { HomeRequest } from '../../../contracts/rig/bring-up.ts';
import { RigStatus } from '../../../contracts/rig/rig.ts';
import { homeRig, liveView, touchByHand } from '../../../contracts/subjects/index.ts';
import { creating, ofJob, ofRig, replying } from '../../../lib/http/routes.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';

const jsonSchemaOf = (fields: z.ZodRawShape = {}) =>
  z.toJSONSchema(z.object(fields), { io: 'input', unrepresentable: 'any' });

function listingOf({ name, title, plugin }: InstalledGame): GameListing {
  const { name: family, tool, isForTwo = false, fields: { settings, deal } = {} } = plugin;
  const duel = plugin.duel && { settings: jsonSchemaOf(plugin.duel.settings.shape), levels: plugin.duel.levels };
  return { name, title, family, tool, isForTwo, duel, settings: jsonSchemaOf(settings), deal: jsonSchemaOf(deal) };
}

export function rigRoutes(app: App, lab: Lab): void {
  app.get('/api/status', replying('Services, rigs and their latest jobs.', LabOverview, { access: 'viewer' }), () =>
    lab.overview(),
  );

  app.get(
    '/api/games',
    replying('The games that this lab has, and their settings.', GameList, { access: 'viewer' }),
    () => ({
      games: installedGames().map(listingOf),
    }),
  );

  app.post(
    '/api/rigs/:rig/jobs',
    creating('Starts a job. A simulated rig sets the table first.', Job, {
      access: 'student',
      ...ofRig,
      body: PlayRequest,
    }),
    async ({ params, body, caller }, reply) =>
      reply.status(201).send(await lab.as(caller).play(await lab.chooseRig(params.rig), body)),
  );

  app.post(
    '/api/rigs/:rig/home',
    replying(homeRig.summary, homeRig.reply, { access: 'rig-owner', ...ofRig, body: HomeRequest }),
    async ({ params, body }) => lab.home(await lab.chooseRig(params.rig), body),
  );

  app.post(
    '/api/rigs/:rig/touch',
    replying('On a simulated rig, a hand touches the table where the camera shows this pixel.', touchByHand.reply, {
      access: 'job-owner',
      ...ofRig,
      body: z.object({ pixel: Point }),
    }),
    ({ params, body }) => lab.touch(params.rig, body.pixel),
  );

  app.get(
    '/api/rigs/:rig/camera.jpg',
    { schema: { access: 'viewer', summary: 'A recent picture from the camera, as JPEG.', ...ofRig } },
    async ({ params }, reply) => {
      const { jpegBase64 } = await lab.bus.call(liveView, params, {});
      return reply.type('image/jpeg').header('cache-control', 'no-store').send(Buffer.from(jpegBase64, 'base64'));
    },
  );

  app.get('/api/jobs/:job', replying("A job's state.", Job, { access: 'viewer', ...ofJob }), ({ params }) =>
    lab.job(params.job),
  );
}

/** These ignore the body, so that a stop is never refused for how it was posted. */
export function actionRoutes(app: App, lab: Lab): void {
  const actions = [
    ['stop', 'Halts the rig, and keeps it still until a reset.', RigStatus, 'viewer'],
    ['reset', 'Lifts a stop. Nothing moves.', RigStatus, 'rig-owner'],
    ['pause', "Pauses the rig's job after the motion under way.", Job, 'job-owner'],
    ['resume', "Resumes the rig's paused job.", Job, 'job-owner'],
  ] as const;
  for (const [action, summary, result, access] of actions) {
    app.post(
      `/api/rigs/:rig/${action}`,
      // No limit on requests holds a stop back.
      { ...replying(summary, result, { access, ...ofRig }), config: action === 'stop' ? { rateLimit: false } : {} },
      // A stop goes straight to the rig, without first asking who is present.
      async ({ params: { rig }, caller }) => lab.as(caller)[action](action === 'stop' ? rig : await lab.chooseRig(rig)),
    );
  }
}
