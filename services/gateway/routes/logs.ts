import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { LogFile, LogPage, LogQuery } from '../../../contracts/lab/logs.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { replying } from '../../../lib/http/routes.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { listLogFiles } from '../logs/files.ts';
import { searchLogs } from '../logs/search.ts';

export function logRoutes(app: App, lab: Lab, folder: string | undefined): void {
  app.get(
    '/api/logs',
    replying('The log of every service, newest first.', LogPage, { access: 'teacher', querystring: LogQuery }),
    async ({ query }) => {
      await lab.require();
      return searchLogs(lab.bus, query, query.job ? await lab.job(query.job) : undefined, folder);
    },
  );

  const files = async () => (folder ? listLogFiles(folder) : []);

  app.get(
    '/api/logs/files',
    replying('The daily log files, newest first.', z.object({ files: z.array(LogFile) }), { access: 'teacher' }),
    async () => ({ files: (await files()).reverse() }),
  );

  app.get(
    '/api/logs/files/:name',
    {
      schema: {
        access: 'teacher',
        summary: 'A daily log file: one line of JSON for each entry.',
        params: LogFile.pick({ name: true }),
      },
    },
    async ({ params }, reply) => {
      const file = (await files()).find(({ name }) => name === params.name);
      if (!file) throw new Failure('not-found', 'There is no such log file; /api/logs/files lists them.');
      return reply
        .type('application/x-ndjson')
        .header('content-disposition', `attachment; filename="${file.name}"`)
        .send(createReadStream(join(folder!, file.name)));
    },
  );
}
