import { z } from 'zod';
import type { Plugin } from '../../../contracts/games/installed.ts';
import { Quad } from '../../../contracts/messages/geometry.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { Inspection, StageHints } from '../../../contracts/pictures/stages.ts';
import { captureFrame, drawStages } from '../../../contracts/subjects/index.ts';
import { inTurnToAsk } from '../../../lib/http/heavy-work.ts';
import { ofFrame, ofRig, replying } from '../../../lib/http/routes.ts';
import { ask, type Asker, type Serve } from '../../../lib/http/serve.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { findFrame, storeFrame } from '../../../lib/storage/frames.ts';
import type { Storage } from '../../../lib/storage/storage.ts';
import { admitUpload, UPLOAD } from './photos.ts';

const Size = z
  .string()
  .regex(/^\d+(x\d+)?$/, 'expected a size such as 10 or 8x6')
  .transform((text) => {
    const [width, height = width] = text.split('x').map(Number);
    return { width: width!, height: height! };
  })
  .pipe(GridSize);

const Corners = z
  .string()
  .regex(/^[\d.]+(,[\d.]+){7}$/, 'expected eight numbers')
  .transform((text) => text.match(/[^,]+,[^,]+/g)!.map((pair) => pair.split(',').map(Number)) as Quad)
  .pipe(Quad);

const querystring = StageHints.pick({ game: true, id: true }).extend({
  size: Size.optional(),
  corners: Corners.optional(),
});

/** Their bodies are raw. */
export function stageRoutes(app: App, lab: Lab, storage: Storage, games: Map<Plugin, Serve>): void {
  // The first choice lets every scene through unchanged; the others spell out the games' own for OpenAPI.
  const scenes = [...games.values()].flatMap(({ photo }) => photo?.reply.shape.scene ?? []);
  const Reply = Inspection.extend({ scene: z.union([z.looseObject({}), ...scenes]).optional() });
  const stagesOf = <Parts extends object>(what: string, parts: Parts) =>
    replying(`Vision's stages for ${what}`, Reply, { access: 'student' as const, ...parts, querystring });

  async function inspect(asker: Asker, frame: Frame, hints: StageHints): Promise<Inspection> {
    await lab.require('vision', 'solver');
    const inspection = await ask(asker, drawStages, { frame, hints });
    const {
      attempts: [attempt],
      scene,
    } = inspection;
    const [, game] = [...games].find(([{ name }]) => name === attempt?.family) ?? [];
    if (!scene || !game?.review) return inspection;
    return { ...inspection, attempts: [await game.review(asker, attempt!, scene, hints)] };
  }

  app.post(
    '/api/stages',
    { ...UPLOAD, ...stagesOf('the photo that is the body, whether or not it can be read.', {}) },
    ({ body, query }, reply) =>
      inTurnToAsk(lab, reply, async (asker) =>
        inspect(asker, await storeFrame(storage, await admitUpload(body, asker.signal)), query),
      ),
  );

  app.get('/api/frames/:id/stages', stagesOf('a stored frame.', ofFrame), ({ params, query }, reply) =>
    inTurnToAsk(lab, reply, async (asker) => inspect(asker, await findFrame(storage, params.id), query)),
  );

  app.post(
    '/api/rigs/:rig/stages',
    stagesOf('what the camera sees now. Nothing moves.', ofRig),
    ({ params, query }, reply) =>
      inTurnToAsk(lab, reply, async (asker) => {
        const { frame } = await lab.bus.call(captureFrame, { rig: await lab.chooseRig(params.rig) }, {});
        return inspect(asker, frame, query);
      }),
  );
}
