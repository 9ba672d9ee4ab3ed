import { z } from 'zod';
import {
  Connected,
  MachineName,
  Machines,
  NewMachine,
  Survey,
  Whereabouts,
} from '../../../contracts/lab/connecting.ts';
import {
  connectMachine,
  forgetMachine,
  listMachines,
  surveyMachine,
  swapMachine,
} from '../../../contracts/subjects/index.ts';
import { ofRig, replying } from '../../../lib/http/routes.ts';
import type { App } from '../../../lib/http/server.ts';
import { connectorOf } from '../../../lib/lab/connecting.ts';
import type { Lab } from '../../../lib/lab/lab.ts';

export function connectingRoutes(app: App, lab: Lab): void {
  const through = async ({ rig }: { rig: string }) => connectorOf(lab, await lab.chooseRig(rig));

  app.get(
    '/api/rigs/:rig/machines',
    replying(listMachines.summary, Machines, { access: 'teacher', ...ofRig }),
    async ({ params }) => (await through(params)).list(),
  );

  app.post(
    '/api/rigs/:rig/machines/survey',
    replying(surveyMachine.summary, Survey, { access: 'teacher', ...ofRig, body: Whereabouts }),
    async ({ params, body }) => (await through(params)).survey(body),
  );

  app.post(
    '/api/rigs/:rig/machines/connect',
    replying(connectMachine.summary, Connected, { access: 'teacher', ...ofRig, body: NewMachine }),
    async ({ params, body }) => (await through(params)).connect(body),
  );

  for (const [step, { summary }] of [
    ['swap', swapMachine],
    ['forget', forgetMachine],
  ] as const) {
    app.post(
      `/api/rigs/:rig/machines/${step}`,
      replying(summary, z.object({}), { access: 'teacher', ...ofRig, body: MachineName }),
      async ({ params, body }) => {
        await (await through(params))[step](body.name);
        return {};
      },
    );
  }
}
