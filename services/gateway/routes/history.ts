import { Readable } from 'node:stream';
import { z } from 'zod';
import { Told } from '../../../contracts/games/listing.ts';
import { historyOf, JobHistory, JobList, JobQuery, Step } from '../../../contracts/jobs/history.ts';
import type { JournalEntry } from '../../../contracts/jobs/job.ts';
import { LogQuery } from '../../../contracts/lab/logs.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { describedEntries } from '../../../contracts/subjects/asyncapi.ts';
import { pruneJobs } from '../../../contracts/subjects/index.ts';
import { withPicture } from '../../../lib/decoding/pictures.ts';
import { inTurnToDecode } from '../../../lib/http/heavy-work.ts';
import { ofFrame, ofJob, replying } from '../../../lib/http/routes.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { readJournal } from '../../../lib/storage/journal.ts';
import { JobIndex } from '../history/job-index.ts';
import type { Narrator } from '../history/narrator.ts';
import { recordingOf } from '../history/recording.ts';
import { searchLogs } from '../logs/search.ts';

const THUMBNAIL_PX = 240;

export function historyRoutes(app: App, lab: Lab, narrator: Narrator, logFolder?: string): void {
  const index = new JobIndex(lab.bus, (id) => lab.hasFrame(id));

  const ToldHistory = JobHistory.extend({ steps: z.array(Step.extend({ event: describedEntries(), ...Told.shape })) });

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
    replying('Every job, newest first, with its outcome and its time in each phase.', JobList, {
      access: 'viewer',
      querystring: JobQuery,
    }),
    async ({ query }) => {
      await lab.require();
      return index.list(query);
    },
  );

  app.post(
    '/api/jobs/prune',
    replying(pruneJobs.summary, pruneJobs.reply, { access: 'teacher', body: pruneJobs.request }),
    ({ body }) => lab.prune(body),
  );

  app.get(
    '/api/jobs/:job/history',
    replying("A job's steps, each with its time and its key frame.", ToldHistory, { access: 'viewer', ...ofJob }),
    async ({ params }) => {
      const { history } = await load(params.job);
      return { ...history, steps: history.steps.map((step) => ({ ...step, ...narrator.tell(step.event, history) })) };
    },
  );

  app.get(
    '/api/jobs/:job/recording.zip',
    {
      schema: {
        access: 'job-owner',
        summary: 'A job as one file, for "tablehand replay": its journal, key frames and log.',
        ...ofJob,
      },
    },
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
    { schema: { access: 'viewer', summary: `A frame, at most ${THUMBNAIL_PX} px long.`, ...ofFrame } },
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
