import { z } from 'zod';
import { PlannedPile } from '../../../contracts/operator.ts';
import { flipped } from '../../../contracts/sticks/flip.ts';
import { PileScene, StickId } from '../../../contracts/sticks/scene.ts';
import type { Lab } from '../../runtime/lab.ts';
import type { App } from '../app.ts';
import { ErrorBody } from '../errors.ts';
import { planned } from '../photo-answers.ts';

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
    async ({ body: { scene, flip } }) => {
      await lab.require('solver');
      return planned(lab.bus, flip.reduce(flipped, scene));
    },
  );
}
