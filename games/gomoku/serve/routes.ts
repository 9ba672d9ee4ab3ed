import { z } from 'zod';
import { Job } from '../../../contracts/jobs/job.ts';
import { Errand } from '../../../contracts/lab/simulation.ts';
import { Name } from '../../../contracts/messages/names.ts';
import { sendHand } from '../../../contracts/subjects/index.ts';
import type { App } from '../../../lib/http/server.ts';
import { ErrorBody } from '../../../lib/http/errors.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { sgfOf } from '../rules/record.ts';
import { MatchAction } from '../schemas/match.ts';
import { actInMatch } from '../subjects.ts';

const params = z.object({ rig: Name });

export function gomokuRoutes(app: App, lab: Lab): void {
  app.post(
    '/api/rigs/:rig/gomoku/actions',
    { schema: { summary: actInMatch.summary, params, body: MatchAction, response: { 200: Job, default: ErrorBody } } },
    async ({ params, body }) => lab.act(await lab.chooseRig(params.rig), body),
  );

  app.post(
    '/api/rigs/:rig/gomoku/hand',
    {
      schema: {
        summary: 'On a simulated rig, a hand places or lifts a stone, or refills the tray. Replies once it has left.',
        params,
        body: Errand,
        response: { 200: sendHand.reply, default: ErrorBody },
      },
    },
    ({ params, body }) => lab.sendHand(params.rig, body),
  );

  app.get(
    '/api/jobs/:job/game.sgf',
    { schema: { summary: "A job's game of Gomoku so far, as SGF.", params: z.object({ job: Name }) } },
    async ({ params }, reply) => {
      const sgf = sgfOf(await lab.job(params.job));
      return reply
        .type('application/x-go-sgf')
        .header('content-disposition', `attachment; filename="gomoku-${params.job}.sgf"`)
        .send(sgf);
    },
  );
}
