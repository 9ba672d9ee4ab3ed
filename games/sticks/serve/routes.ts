import { z } from 'zod';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { App } from '../../../lib/http/server.ts';
import { ErrorBody } from '../../../lib/http/errors.ts';
import { inTurnToAsk } from '../../../lib/http/heavy-work.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { planned } from '../../../services/gateway/photo-answers.ts';
import { flipped } from '../rules/flip.ts';
import { PlannedPile } from '../schemas/answers.ts';
import { MAX_STICKS, PileScene, StickId } from '../schemas/scene.ts';

const MOST_CROSSINGS = (MAX_STICKS * (MAX_STICKS - 1)) / 2;

export function sticksRoutes(app: App, lab: Lab): void {
  app.post(
    '/api/sticks/plan',
    {
      schema: {
        summary: 'Orders the sticks of a scene, after turning over any crossings that are named. Nothing moves.',
        body: z.object({
          scene: PileScene,
          flip: z
            .array(z.tuple([StickId, StickId]))
            .default([])
            .describe('Pairs of sticks, in either order.'),
        }),
        response: { 200: PlannedPile, default: ErrorBody },
      },
    },
    async ({ body: { scene, flip } }, reply) => {
      if (flip.length > MOST_CROSSINGS)
        throw new Failure('too-large', `At most ${MOST_CROSSINGS} crossings can be turned over.`);
      await lab.require('solver');
      return inTurnToAsk(lab, reply, (asker) => planned(asker, flip.reduce(flipped, scene)));
    },
  );
}
