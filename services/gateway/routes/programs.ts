import { ProgramName } from '../../../contracts/programs/program.ts';
import { listPrograms } from '../../../contracts/subjects/index.ts';
import { replying } from '../../../lib/http/routes.ts';
import type { App } from '../../../lib/http/server.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { hostProgram } from '../live/program-socket.ts';

export function programRoutes(app: App, lab: Lab): void {
  app.get('/api/programs', replying(listPrograms.summary, listPrograms.reply, { access: 'viewer' }), async () => {
    await lab.require('planner');
    return lab.bus.call(listPrograms, {}, {});
  });

  app.get(
    '/api/programs/:program',
    {
      websocket: true,
      schema: {
        access: 'student',
        summary: 'A WebSocket on which a program of yours joins under this name, and is asked questions.',
        params: ProgramName.pick({ program: true }),
      },
    },
    (socket, { params, caller }) => hostProgram(socket, lab.bus.as(caller), params.program),
  );
}
