import { Job } from '../../../contracts/jobs/job.ts';
import { Queue, Ticket } from '../../../contracts/jobs/queue.ts';
import { QueueRequest } from '../../../contracts/lab/operator.ts';
import {
  cancelJob,
  closeOwnRig,
  confirmTable,
  enqueueJob,
  findTicket,
  listQueue,
  openOwnRig,
} from '../../../contracts/subjects/index.ts';
import { creating, ofJob, ofRig, replying } from '../../../lib/http/routes.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';

export function queueRoutes(app: App, lab: Lab): void {
  app.post(
    '/api/rigs/:rig/queue',
    creating(enqueueJob.summary, Ticket, { access: 'student', ...ofRig, body: QueueRequest }),
    async ({ params, body, caller }, reply) => reply.status(201).send(await lab.as(caller).queue.add(params.rig, body)),
  );

  app.get('/api/rigs/:rig/queue', replying(listQueue.summary, Queue, { access: 'viewer', ...ofRig }), ({ params }) =>
    lab.queue.list(params.rig),
  );

  app.get('/api/jobs/:job/ticket', replying(findTicket.summary, Ticket, { access: 'viewer', ...ofJob }), ({ params }) =>
    lab.queue.find(params.job),
  );

  app.post(
    '/api/jobs/:job/ready',
    replying(confirmTable.summary, Job, { access: 'job-owner', ...ofJob }),
    ({ params, caller }) => lab.as(caller).queue.confirm(params.job),
  );

  app.post(
    '/api/jobs/:job/cancel',
    replying(cancelJob.summary, Job, { access: 'job-owner', ...ofJob }),
    ({ params, caller }) => lab.as(caller).queue.cancel(params.job),
  );

  app.post('/api/own-rig', replying(openOwnRig.summary, openOwnRig.reply, { access: 'student' }), ({ caller }) =>
    lab.as(caller).openOwnRig(),
  );

  app.post(
    '/api/rigs/:rig/close',
    replying(closeOwnRig.summary, closeOwnRig.reply, { access: 'rig-owner', ...ofRig }),
    ({ params, caller }) => lab.as(caller).closeOwnRig(params.rig),
  );
}
