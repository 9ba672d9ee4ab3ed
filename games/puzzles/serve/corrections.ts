import { z } from 'zod';
import { Job } from '../../../contracts/jobs/job.ts';
import { Name } from '../../../contracts/messages/names.ts';
import type { App } from '../../../lib/http/server.ts';
import { ErrorBody } from '../../../lib/http/errors.ts';
import { inTurnToAsk } from '../../../lib/http/heavy-work.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { answerPuzzle } from '../../../services/gateway/photo-answers.ts';
import { PhotoAnswer, PhotoCorrections } from '../schemas/answers.ts';
import { correctJob } from '../subjects.ts';

/** A person's answers to the `doubt` of a refusal. */
export function correctionRoutes(app: App, lab: Lab): void {
  app.post(
    '/api/frames/:id/corrections',
    {
      schema: {
        summary: "Solves the puzzle in an uploaded photo, with a person's corrections to its reading. Nothing moves.",
        params: z.object({ id: Name }),
        body: PhotoCorrections,
        response: { 200: PhotoAnswer, default: ErrorBody },
      },
    },
    async ({ params: { id }, body: { game, corrections, ...size } }, reply) => {
      await lab.require('vision', 'solver');
      const frame = { id, takenAt: new Date().toISOString() };
      return inTurnToAsk(lab, reply, (asker) => answerPuzzle(asker, frame, { game, size, corrections }));
    },
  );

  app.post(
    '/api/rigs/:rig/corrections',
    {
      schema: {
        summary: correctJob.summary,
        params: z.object({ rig: Name }),
        body: correctJob.request.omit({ rig: true }),
        response: { 200: Job, default: ErrorBody },
      },
    },
    async ({ params, body }) => {
      const rig = await lab.chooseRig(params.rig);
      await lab.require('planner', 'vision', 'solver');
      return lab.bus.call(correctJob, { rig }, { rig, ...body });
    },
  );
}
