import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import type { Call } from '../../../contracts/messages/contract.ts';
import { inTurnToAsk } from '../../../lib/http/heavy-work.ts';
import { ofJob, replying } from '../../../lib/http/routes.ts';
import { ask, type Gateway } from '../../../lib/http/serve.ts';
import { annotatedSgf } from '../coach/annotated-sgf.ts';
import { sgfOf } from '../rules/record.ts';
import { Review, ReviewRequest } from '../schemas/coach.ts';
import { makeExercise, rankCandidates, reviewGame } from '../subjects.ts';

const Reviewed = Review.extend({ sgf: z.string().describe('The game with comments and variations.') });

export function coachRoutes({ app, lab }: Gateway): void {
  const askSolver = <C extends Call>(reply: FastifyReply, contract: C, request: z.input<C['request']>) =>
    inTurnToAsk(lab, reply, async (asker) => {
      await lab.require('solver');
      return ask(asker, contract, request);
    });

  async function reviewed(reply: FastifyReply, request: z.input<typeof ReviewRequest>) {
    const review = await askSolver(reply, reviewGame, request);
    return { ...review, sgf: annotatedSgf(review) };
  }

  app.post(
    '/api/gomoku/review',
    replying(reviewGame.summary, Reviewed, { access: 'student', body: ReviewRequest }),
    ({ body }, reply) => reviewed(reply, body),
  );

  app.get(
    '/api/jobs/:job/review',
    replying("Reviews a job's game of Gomoku, as far as it has been played.", Reviewed, {
      access: 'student',
      ...ofJob,
    }),
    async ({ params }, reply) => reviewed(reply, { record: sgfOf(await lab.job(params.job)) }),
  );

  app.post(
    '/api/gomoku/analysis',
    replying(rankCandidates.summary, rankCandidates.reply, { access: 'student', body: rankCandidates.request }),
    ({ body }, reply) => askSolver(reply, rankCandidates, body),
  );

  app.post(
    '/api/gomoku/exercise',
    replying(makeExercise.summary, makeExercise.reply, { access: 'student', body: makeExercise.request }),
    ({ body }, reply) => askSolver(reply, makeExercise, body),
  );
}
