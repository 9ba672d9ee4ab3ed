import type { FastifyReply } from 'fastify';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { PhotoQuery } from '../../../contracts/lab/operator.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { Name } from '../../../contracts/messages/names.ts';
import { BoardAnswer } from '../../../games/gomoku/schemas/answers.ts';
import { PhotoAnswer } from '../../../games/puzzles/schemas/answers.ts';
import { PileAnswer } from '../../../games/sticks/schemas/answers.ts';
import { formatOf } from '../../../lib/decoding/picture-formats.ts';
import { admitPicture, withPicture } from '../../../lib/decoding/pictures.ts';
import type { App } from '../../../lib/http/server.ts';
import { ErrorBody } from '../../../lib/http/errors.ts';
import { inTurnToAsk, inTurnToDecode } from '../../../lib/http/heavy-work.ts';
import { MAX_UPLOAD_MB } from '../../../lib/http/limits.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { loadFrame, storeFrame } from '../../../lib/storage/frames.ts';
import type { Storage } from '../../../lib/storage/storage.ts';
import { answerPhoto } from '../photo-answers.ts';

export function photoRoutes(app: App, lab: Lab, storage: Storage): void {
  app.post(
    '/api/solve',
    {
      bodyLimit: MAX_UPLOAD_MB * 1024 * 1024,
      schema: {
        summary:
          'Solves the puzzle, finds the Gomoku move or orders the sticks in the photo that is the body. Nothing moves.',
        querystring: PhotoQuery,
        response: { 200: z.union([PhotoAnswer, BoardAnswer, PileAnswer]), default: ErrorBody },
      },
      config: { swaggerTransform: withPictureBody },
    },
    ({ body, query }, reply) =>
      inTurnToAsk(lab, reply, async (asker) => {
        const picture = await admitUpload(body, asker.signal);
        await lab.require('vision', 'solver');
        return answerPhoto(asker, await storeFrame(storage, picture), query);
      }),
  );

  app.get(
    '/api/frames/:id',
    { schema: { summary: 'A picture that an event or a reply names.', params: z.object({ id: Name }) } },
    async ({ params }, reply) => {
      const { type, bytes } = await forBrowser(await loadFrame(storage, params.id), reply);
      return reply.type(type).header('x-content-type-options', 'nosniff').send(bytes);
    },
  );
}

export const withPictureBody: typeof jsonSchemaTransform = (route) => {
  const { schema, url } = jsonSchemaTransform(route);
  return { url, schema: { ...schema, consumes: ['image/*'], body: { type: 'string', format: 'binary' } } };
};

/** A stored frame may be anything, and must never come back as a page or a script. */
async function forBrowser(bytes: Buffer, reply: FastifyReply): Promise<{ type: string; bytes: Buffer }> {
  const format = formatOf(bytes);
  if (!format) return { type: 'application/octet-stream', bytes };
  if (format !== 'heic' && format !== 'tiff') return { type: `image/${format}`, bytes };
  const convert = () => withPicture(bytes, (image) => image.jpeg({ quality: 90, optimiseCoding: false }).toBuffer());
  return { type: 'image/jpeg', bytes: await inTurnToDecode(reply, convert) };
}

export async function admitUpload(body: unknown, signal: AbortSignal): Promise<Buffer> {
  if (!Buffer.isBuffer(body) || body.length === 0) throw new Failure('not-an-image', 'The upload is empty.');
  return admitPicture(body, signal);
}
