import { z } from 'zod';
import { Failure } from '../../contracts/messages/failure.ts';
import { inTurnToAsk } from '../../lib/http/heavy-work.ts';
import { replying } from '../../lib/http/routes.ts';
import { ask, type Asker, pathOf, type Serve } from '../../lib/http/serve.ts';
import { printDot } from './rules/dot.ts';
import { flipped } from './rules/flip.ts';
import { PileAnswer, PlannedPile } from './schemas/answers.ts';
import type { ClearingEvent } from './schemas/clearing.ts';
import { MAX_STICKS, PileScene, StickId } from './schemas/scene.ts';
import { drawSticksOverlay, planSticks, readSticks } from './subjects.ts';

const MOST_CROSSINGS = (MAX_STICKS * (MAX_STICKS - 1)) / 2;

const PlanRequest = z.object({
  scene: PileScene,
  flip: z
    .array(z.tuple([StickId, StickId]))
    .default([])
    .describe('Pairs of sticks, in either order.'),
});

async function planned(asker: Asker, scene: PileScene): Promise<PlannedPile> {
  const { plan } = await ask(asker, planSticks, { pile: scene });
  return { scene, plan, dot: printDot(scene, plan) };
}

export default {
  start({ app, lab }) {
    const summary = 'Orders the sticks of a scene, after turning over any crossings that are named. Nothing moves.';
    app.post(
      '/api/sticks/plan',
      replying(summary, PlannedPile, { access: 'student', body: PlanRequest }),
      async ({ body }, reply) => {
        if (body.flip.length > MOST_CROSSINGS)
          throw new Failure('too-large', `At most ${MOST_CROSSINGS} crossings can be turned over.`);
        await lab.require('solver');
        return inTurnToAsk(lab, reply, (asker) => planned(asker, body.flip.reduce(flipped, body.scene)));
      },
    );
  },
  photo: {
    reply: PileAnswer,
    async answer(asker, frame, { game }): Promise<PileAnswer> {
      const { pile } = await ask(asker, readSticks, { frame, expected: !!game });
      const answer = await planned(asker, pile);
      const overlay = pathOf(await ask(asker, drawSticksOverlay, { frame, pile, plan: answer.plan }));
      return { ...answer, photo: pathOf({ frame }), overlay };
    },
  },
  confidenceIn: (entry) => (entry.type === 'pile-seen' ? entry.pile?.confidence : undefined),
} satisfies Serve<ClearingEvent>;
