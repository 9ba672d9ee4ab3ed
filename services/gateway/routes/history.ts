import { Readable } from 'node:stream';
import { z } from 'zod';
import { historyOf, JobHistory, JobList, JobQuery } from '../../../contracts/jobs/history.ts';
import type { JournalEntry } from '../../../contracts/jobs/job.ts';
import { LogQuery } from '../../../contracts/lab/logs.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { Name } from '../../../contracts/messages/names.ts';
import { pruneJobs } from '../../../contracts/subjects/index.ts';
import { withPicture } from '../../../lib/decoding/pictures.ts';
import type { App } from '../../../lib/http/server.ts';
import { ErrorBody } from '../../../lib/http/errors.ts';
import { inTurnToDecode } from '../../../lib/http/heavy-work.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { readJournal } from '../../../lib/storage/journal.ts';
import { JobIndex } from '../history/job-index.ts';
import { recordingOf } from '../history/recording.ts';
import { searchLogs } from '../logs/search.ts';

const THUMBNAIL_PX = 240;
const params = z.object({ job: Name });

export function historyRoutes(app: App, lab: Lab, logFolder?: string): void {
  const index = new JobIndex(lab.bus, (id) => lab.hasFrame(id));

  async function load(job: string) {
    await lab.require();
    const entries: JournalEntry[] = [];
    for await (const entry of readJournal(lab.bus, { job })) entries.push(entry);
    const history = historyOf(entries);
    if (!history) throw new Failure('not-found', `There is no job ${job}.`);
    return { entries, history };
  }

  app.get(
    '/api/jobs',
    {
      schema: {
        summary: 'Every job, newest first, with its outcome and its time in each phase.',
        querystring: JobQuery,
        response: { 200: JobList, default: ErrorBody },
      },
    },
    async ({ query }) => {
      await lab.require();
      return index.list(query);
    },
  );

  app.post(
    '/api/jobs/prune',
    {
      schema: {
        summary: pruneJobs.summary,
        body: pruneJobs.request,
        response: { 200: pruneJobs.reply, default: ErrorBody },
      },
    },
    ({ body }) => lab.prune(body),
  );

  app.get(
    '/api/jobs/:job/history',
    {
      schema: {
        summary: "A job's steps, each with its time and its key frame.",
        params,
        response: { 200: JobHistory, default: ErrorBody },
      },
    },
    async ({ params }) => (await load(params.job)).history,
  );

  app.get(
    '/api/jobs/:job/recording.zip',
    { schema: { summary: 'A job as one file, for "tablehand replay": its journal, key frames and log.', params } },
    async ({ params: { job } }, reply) => {
      const { entries, history } = await load(job);
      const { lines } = await searchLogs(lab.bus, { ...LogQuery.parse({}), limit: Infinity }, history, logFolder);
      const bytes = recordingOf(entries, lines.reverse(), (id) => lab.frame(id));
      return reply
        .type('application/zip')
        .header('content-disposition', `attachment; filename="tablehand-${job}.zip"`)
        .send(Readable.from(bytes, { objectMode: false }));
    },
  );

  app.get(
    '/api/frames/:id/small.jpg',
    { schema: { summary: `A frame, at most ${THUMBNAIL_PX} px long.`, params: z.object({ id: Name }) } },
    async ({ params }, reply) => {
      const jpeg = await inTurnToDecode(reply, async () =>
        withPicture(await lab.frame(params.id), (image) =>
          image.resize(THUMBNAIL_PX, THUMBNAIL_PX, { fit: 'inside' }).jpeg().toBuffer(),
        ),
      );
      return reply.type('image/jpeg').header('cache-control', 'private, max-age=86400, immutable').send(jpeg);
    },
  );
}
