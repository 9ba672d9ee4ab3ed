import type { z } from 'zod';
import type { Call } from '../../contracts/messages/contract.ts';
import * as subjects from '../../contracts/subjects/programs.ts';
import { untilClosed } from '../../lib/http/heavy-work.ts';
import { ofJob, replying } from '../../lib/http/routes.ts';
import type { Serve } from '../../lib/http/serve.ts';

const PREFIX = 'tablehand.rpc.planner.table.';

export default {
  start({ app, lab }) {
    for (const contract of Object.values<Call>(subjects).filter(({ subject }) => subject.startsWith(PREFIX))) {
      const body = (contract.request as z.ZodObject).omit({ job: true });
      app.post(
        `/api/jobs/:job/table/${contract.subject.slice(PREFIX.length)}`,
        {
          ...replying(contract.summary, contract.reply, { access: contract.access, ...ofJob, body }),
          preValidation(request, _reply, done) {
            request.body ??= {};
            done();
          },
        },
        async ({ params, body, caller }, reply) => {
          await lab.require('planner');
          return lab.bus.as(caller).call(contract, {}, { ...body, ...params }, { signal: untilClosed(reply) });
        },
      );
    }
  },
} satisfies Serve;
