import { z } from 'zod';
import { Failure } from '../../../contracts/failure.ts';
import { PlannedPile } from '../../../contracts/operator.ts';
import { flipped } from '../../../contracts/sticks/flip.ts';
import { MAX_STICKS, PileScene, StickId } from '../../../contracts/sticks/scene.ts';
import type { Lab } from '../../runtime/lab.ts';
import type { App } from '../app.ts';
import { ErrorBody } from '../errors.ts';
import { inTurnToAsk } from '../heavy-work.ts';
import { planned } from '../photo-answers.ts';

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
