import type { FastifyReply } from 'fastify';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { Failure } from '../../../contracts/failure.ts';
import { Name } from '../../../contracts/names.ts';
import { BoardAnswer, PhotoAnswer, PhotoQuery, PileAnswer } from '../../../contracts/operator.ts';
import { loadFrame, storeFrame } from '../../runtime/frames.ts';
import type { Lab } from '../../runtime/lab.ts';
import { formatOf } from '../../runtime/picture-formats.ts';
import { admitPicture, withPicture } from '../../runtime/pictures.ts';
import type { Storage } from '../../runtime/storage.ts';
import type { App } from '../app.ts';
import { ErrorBody } from '../errors.ts';
import { inTurnToAsk, inTurnToDecode } from '../heavy-work.ts';
import { MAX_UPLOAD_MB } from '../limits.ts';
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
