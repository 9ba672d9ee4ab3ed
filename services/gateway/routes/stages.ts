import { z } from 'zod';
import { isFailure, problemOf } from '../../../contracts/messages/failure.ts';
import { Quad } from '../../../contracts/messages/geometry.ts';
import { Name } from '../../../contracts/messages/names.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { Inspection, StageHints } from '../../../contracts/pictures/stages.ts';
import { captureFrame, drawStages } from '../../../contracts/subjects/index.ts';
import { settleScene } from '../../../games/puzzles/subjects.ts';
import type { App } from '../../../lib/http/server.ts';
import { ErrorBody } from '../../../lib/http/errors.ts';
import { ask, type Asker, inTurnToAsk } from '../../../lib/http/heavy-work.ts';
import { MAX_UPLOAD_MB } from '../../../lib/http/limits.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { findFrame, storeFrame } from '../../../lib/storage/frames.ts';
import type { Storage } from '../../../lib/storage/storage.ts';
import { admitUpload, withPictureBody } from './photos.ts';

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
  .transform(
    (text) =>
      [0, 2, 4, 6].map((at) =>
        text
          .split(',', at + 2)
          .slice(at)
          .map(Number),
      ) as Quad,
  )
  .pipe(Quad);

const schema = {
  querystring: StageHints.pick({ game: true, id: true }).extend({ size: Size.optional(), corners: Corners.optional() }),
  response: { 200: Inspection, default: ErrorBody },
};

/** Their bodies are raw. */
export function stageRoutes(app: App, lab: Lab, storage: Storage): void {
  async function inspect(asker: Asker, frame: Frame, hints: StageHints): Promise<Inspection> {
    await lab.require('vision', 'solver');
    const inspection = await ask(asker, drawStages, { frame, hints });
    if (!inspection.scene || hints.id) return inspection;
    // A job has the rules check what vision has read, and they may refuse it, or prefer a close second.
    const [attempt] = inspection.attempts;
    try {
      const { scene } = await ask(asker, settleScene, { scene: inspection.scene });
      const note = scene.id === inspection.scene.id ? '' : ` The rules correct that to ${scene.id}.`;
      return { ...inspection, attempts: [{ ...attempt!, found: attempt!.found + note }] };
    } catch (error) {
      if (isFailure(error, 'too-many')) throw error;
      return { ...inspection, attempts: [{ ...attempt!, error: problemOf(error) }] };
    }
  }

  app.post(
    '/api/stages',
    {
      bodyLimit: MAX_UPLOAD_MB * 1024 * 1024,
      schema: { summary: "Vision's stages for the photo that is the body, whether or not it can be read.", ...schema },
      config: { swaggerTransform: withPictureBody },
    },
    ({ body, query }, reply) =>
      inTurnToAsk(lab, reply, async (asker) =>
        inspect(asker, await storeFrame(storage, await admitUpload(body, asker.signal)), query),
      ),
  );

  app.get(
    '/api/frames/:id/stages',
    { schema: { summary: "Vision's stages for a stored frame.", params: z.object({ id: Name }), ...schema } },
    ({ params, query }, reply) =>
      inTurnToAsk(lab, reply, async (asker) => inspect(asker, await findFrame(storage, params.id), query)),
  );

  app.post(
    '/api/rigs/:rig/stages',
    {
      schema: {
        summary: "Vision's stages for what the camera sees now. Nothing moves.",
        params: z.object({ rig: Name }),
        ...schema,
      },
    },
    ({ params, query }, reply) =>
      inTurnToAsk(lab, reply, async (asker) => {
        const { frame } = await lab.bus.call(captureFrame, { rig: await lab.chooseRig(params.rig) }, {});
        return inspect(asker, frame, query);
      }),
  );
}
