import type { FastifyReply } from 'fastify';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Plugin } from '../../../contracts/games/installed.ts';
import { PhotoQuery } from '../../../contracts/lab/operator.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { formatOf } from '../../../lib/decoding/picture-formats.ts';
import { admitPicture, withPicture } from '../../../lib/decoding/pictures.ts';
import { byFirstToKnow } from '../../../lib/games/recognise.ts';
import { inTurnToAsk, inTurnToDecode } from '../../../lib/http/heavy-work.ts';
import { MEGABYTE } from '../../../lib/http/limits.ts';
import { ofFrame, replying } from '../../../lib/http/routes.ts';
import type { Serve } from '../../../lib/http/serve.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { loadFrame, storeFrame } from '../../../lib/storage/frames.ts';
import type { Storage } from '../../../lib/storage/storage.ts';
import { MAX_UPLOAD_MB } from '../guards/limits.ts';

export function photoRoutes(app: App, lab: Lab, storage: Storage, games: Map<Plugin, Serve>): void {
  const summary = 'Reads the game in the photo that is the body, and solves it or finds the next move. Nothing moves.';
  const Answer = z.union([...games.values()].flatMap(({ photo }) => photo?.reply ?? []));
  app.post(
    '/api/solve',
    { ...UPLOAD, ...replying(summary, Answer, { access: 'student', querystring: PhotoQuery }) },
    ({ body, query }, reply) =>
      inTurnToAsk(lab, reply, async (asker) => {
        const picture = await admitUpload(body, asker.signal);
        await lab.require('vision', 'solver');
        const frame = await storeFrame(storage, picture);
        return byFirstToKnow(query.game, (plugin) => games.get(plugin)?.photo?.answer(asker, frame, query));
      }),
  );

  app.get(
    '/api/frames/:id',
    { schema: { access: 'viewer', summary: 'A picture that an event or a reply names.', ...ofFrame } },
    async ({ params }, reply) => {
      const { type, bytes } = await forBrowser(await loadFrame(storage, params.id), reply);
      return reply.type(type).header('x-content-type-options', 'nosniff').send(bytes);
    },
  );
}

const withPictureBody: typeof jsonSchemaTransform = (route) => {
  const { schema, url } = jsonSchemaTransform(route);
  return { url, schema: { ...schema, consumes: ['image/*'], body: { type: 'string', format: 'binary' } } };
};

/** The options of a route whose body is a photo. */
export const UPLOAD = { bodyLimit: MAX_UPLOAD_MB * MEGABYTE, config: { swaggerTransform: withPictureBody } };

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
