import { z } from 'zod';
import { ofRig } from '../../../lib/http/routes.ts';
import type { App } from '../../../lib/http/server.ts';
import { requireRole } from '../guards/permission.ts';
import type { Feeds } from '../live/feeds.ts';
import type { Relay } from '../live/relay.ts';
import { showAsMjpeg, showOnSocket } from '../live/viewers.ts';

/** Inboxes and JetStream's own traffic lie outside it. */
const Subject = z
  .string()
  .max(200)
  .regex(/^tablehand(?=\.)(\.([\w-]+|\*))*(\.>)?$/, 'expected a subject under "tablehand.", such as tablehand.log.>');

export function liveRoutes(app: App, feeds: Feeds, relay: Relay): void {
  app.get(
    '/api/rigs/:rig/camera.mjpg',
    { exposeHeadRoute: false, schema: { access: 'viewer', summary: 'The live view, as MJPEG.', ...ofRig } },
    async ({ params: { rig } }, reply) => {
      await feeds.requirePicture(rig); // A camera that is away is an error, and not an empty stream.
      if (!reply.hijack().raw.destroyed) await showAsMjpeg(reply.raw, (signal) => feeds.watch(rig, signal));
    },
  );

  app.get(
    '/api/rigs/:rig/live',
    {
      websocket: true,
      schema: {
        access: 'viewer',
        summary: 'A WebSocket of the live view: each JPEG as a binary message, or {error} as text.',
        ...ofRig,
      },
    },
    (socket, { params }) => showOnSocket(socket, (signal) => feeds.watch(params.rig, signal)),
  );

  app.get(
    '/api/events',
    {
      websocket: true,
      // Requests and the log may hold links to games, and what others have asked.
      preHandler({ query, caller }, _reply, done) {
        if (query.subject.some((subject) => !subject.startsWith('tablehand.event.'))) requireRole('teacher', caller);
        done();
      },
      schema: {
        access: 'viewer',
        summary: 'A WebSocket that sends each event of the bus as its envelope, with its subject.',
        querystring: z.object({
          subject: z
            .union([Subject.transform((one) => [one]), z.array(Subject).max(8)])
            .default(['tablehand.event.>'])
            .describe(
              'What to send in place of the events, with the wildcards of NATS; may be repeated. Only a teacher gets more than events.',
            ),
        }),
      },
    },
    (socket, { query }) => new Set(query.subject).forEach((subject) => relay.add(socket, subject)),
  );
}
