import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import type { Call } from '../../../contracts/messages/contract.ts';
import * as subjects from '../../../contracts/subjects/tournaments.ts';
import { Entering, Tournament } from '../../../contracts/tournaments/tournament.ts';
import { creating, replying } from '../../../lib/http/routes.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { CSV_OF } from '../../../lib/tournaments/standings.ts';

const { listTournaments: list, createTournament: create, showTournament: show } = subjects;
const params = show.request;

export function tournamentRoutes(app: App, lab: Lab): void {
  /** The request of each subject is the route's parameter and its body together. */
  async function pass<C extends Call>(contract: C, request: FastifyRequest) {
    await lab.require('planner');
    const whole = { ...(request.body as object), ...(request.params as object) } as z.input<C['request']>;
    return lab.bus.as(request.caller).call(contract, {} as never, whole);
  }

  app.get('/api/tournaments', replying(list.summary, list.reply, { access: list.access }), (request) =>
    pass(list, request),
  );

  app.post(
    '/api/tournaments',
    creating(create.summary, Tournament, { access: create.access, body: create.request }),
    async (request, reply) => reply.status(201).send(await pass(create, request)),
  );

  app.get(
    '/api/tournaments/:tournament',
    replying(show.summary, Tournament, { access: show.access, params }),
    (request) => pass(show, request),
  );

  const actions: [string, Call, { body?: z.ZodType }][] = [
    ['enter', subjects.enterTournament, { body: Entering }],
    ['withdraw', subjects.withdrawEntrant, { body: subjects.withdrawEntrant.request.pick({ name: true }) }],
    ['start', subjects.startTournament, {}],
    ['pause', subjects.pauseTournament, {}],
    ['delete', subjects.deleteTournament, {}],
  ];
  for (const [action, contract, body] of actions) {
    const options = replying(contract.summary, contract.reply, { access: contract.access, params, ...body });
    app.post(`/api/tournaments/:tournament/${action}`, options, (request) => pass(contract, request));
  }

  for (const [file, csvOf] of Object.entries(CSV_OF)) {
    app.get(
      `/api/tournaments/:tournament/${file}.csv`,
      { schema: { access: show.access, summary: `A tournament's ${file}, for a spreadsheet.`, params } },
      async (request, reply) => {
        const tournament = await pass(show, request);
        return reply
          .type('text/csv; charset=utf-8')
          .header('content-disposition', `attachment; filename="${tournament.tournament}-${file}.csv"`)
          .send(csvOf(tournament));
      },
    );
  }
}
