// What a person has corrected, as labelled cases for `tablehand score`.
import type { FastifyReply } from 'fastify';
import { zipSync } from 'fflate';
import { type Plugin, pluginOf } from '../../../contracts/games/installed.ts';
import { advanceJob, type Job, type JournalEntry } from '../../../contracts/jobs/job.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { Label } from '../../../contracts/pictures/label.ts';
import { type CaseFile, filesOfCase } from '../../../lib/cases/files.ts';
import { asLabel } from '../../../lib/cases/labels.ts';
import { ofFrame, ofJob } from '../../../lib/http/routes.ts';
import type { Serve } from '../../../lib/http/serve.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { readJournal } from '../../../lib/storage/journal.ts';

export function caseRoutes(app: App, lab: Lab, games: Map<Plugin, Serve>): void {
  async function send(reply: FastifyReply, name: string, labels: Map<string, Label>) {
    const files: CaseFile[] = [];
    for (const [frame, label] of labels)
      files.push(...filesOfCase('frame', await lab.frame(frame), await asLabel(label)));
    const zip = zipSync(Object.fromEntries(files.map((file) => [file.name, file.bytes])), { level: 0 });
    return reply
      .type('application/zip')
      .header('content-disposition', `attachment; filename="cases-${name}.zip"`)
      .send(Buffer.from(zip.buffer));
  }

  app.post(
    '/api/frames/:id/case.zip',
    {
      schema: {
        access: 'student',
        summary: 'A frame and the label in the body, as a case for "tablehand score".',
        ...ofFrame,
        body: Label,
      },
    },
    ({ params: { id }, body }, reply) => send(reply, id, new Map([[id, body]])),
  );

  app.get(
    '/api/jobs/:job/cases.zip',
    {
      schema: {
        access: 'viewer',
        summary: 'Each frame of a job that a person corrected, as a case for "tablehand score".',
        ...ofJob,
      },
    },
    async ({ params }, reply) => {
      await lab.require();
      const labels = new Map<string, Label>();
      const journal: JournalEntry['event'][] = [];
      let job: Job | undefined;
      for await (const entry of readJournal(lab.bus, params)) {
        journal.push(entry.event);
        job = advanceJob(job, entry);
        const corrected = job && games.get(pluginOf(job.game)!)?.caseAtEndOf?.(journal, job);
        if (corrected) labels.set(corrected.frame.id, corrected.label);
      }
      if (labels.size === 0) throw new Failure('not-found', `There is no job ${params.job} with a corrected reading.`);
      return send(reply, params.job, labels);
    },
  );
}
