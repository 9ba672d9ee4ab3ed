import { z } from 'zod';
import { Job } from '../../../contracts/jobs/job.ts';
import { LabOverview, PlayRequest } from '../../../contracts/lab/operator.ts';
import { Point } from '../../../contracts/messages/geometry.ts';
import { Name } from '../../../contracts/messages/names.ts';
import { HomeRequest } from '../../../contracts/rig/bring-up.ts';
import { RigStatus } from '../../../contracts/rig/rig.ts';
import { homeRig, liveView, touchByHand } from '../../../contracts/subjects/index.ts';
import type { App } from '../../../lib/http/server.ts';
import { ErrorBody } from '../../../lib/http/errors.ts';
import type { Lab } from '../../../lib/lab/lab.ts';

const params = z.object({ rig: Name });

export function rigRoutes(app: App, lab: Lab): void {
  app.get(
    '/api/status',
    {
      schema: { summary: 'Services, rigs and their latest jobs.', response: { 200: LabOverview, default: ErrorBody } },
    },
    () => lab.overview(),
  );

  app.post(
    '/api/rigs/:rig/jobs',
    {
      schema: {
        summary: 'Starts a puzzle or a game of Gomoku. A simulated rig sets the table first.',
        params,
        body: PlayRequest,
        response: { 201: Job, default: ErrorBody },
      },
    },
    async ({ params, body }, reply) => reply.status(201).send(await lab.play(await lab.chooseRig(params.rig), body)),
  );

  app.post(
    '/api/rigs/:rig/home',
    {
      schema: {
        summary: homeRig.summary,
        params,
        body: HomeRequest,
        response: { 200: homeRig.reply, default: ErrorBody },
      },
    },
    async ({ params, body }) => lab.home(await lab.chooseRig(params.rig), body),
  );

  app.post(
    '/api/rigs/:rig/touch',
    {
      schema: {
        summary:
          'On a simulated rig, a hand taps the screen, or places or lifts a stone, where the camera shows this pixel.',
        params,
        body: z.object({ pixel: Point }),
        response: { 200: touchByHand.reply, default: ErrorBody },
      },
    },
    ({ params, body }) => lab.touch(params.rig, body.pixel),
  );

  app.get(
    '/api/rigs/:rig/camera.jpg',
    { schema: { summary: 'A recent picture from the camera, as JPEG.', params } },
    async ({ params }, reply) => {
      const { jpegBase64 } = await lab.bus.call(liveView, params, {});
      return reply.type('image/jpeg').header('cache-control', 'no-store').send(Buffer.from(jpegBase64, 'base64'));
    },
  );

  app.get(
    '/api/jobs/:job',
    {
      schema: {
        summary: "A job's state.",
        params: z.object({ job: Name }),
        response: { 200: Job, default: ErrorBody },
      },
    },
    ({ params }) => lab.job(params.job),
  );
}

/** These ignore the body, so that a stop is never refused for how it was posted. */
export function actionRoutes(app: App, lab: Lab): void {
  const actions = [
    ['stop', 'Halts the rig, and keeps it still until a reset.', RigStatus],
    ['reset', 'Lifts a stop. Nothing moves.', RigStatus],
    ['pause', "Pauses the rig's job after the motion under way.", Job],
    ['resume', "Resumes the rig's paused job.", Job],
  ] as const;
  for (const [action, summary, result] of actions) {
    app.post(
      `/api/rigs/:rig/${action}`,
      { schema: { summary, params, response: { 200: result, default: ErrorBody } } },
      // A stop goes straight to the rig, without first asking who is present.
      async ({ params: { rig } }) => lab[action](action === 'stop' ? rig : await lab.chooseRig(rig)),
    );
  }
}
