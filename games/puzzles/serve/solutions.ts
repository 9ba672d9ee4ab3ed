import { z } from 'zod';
import { Failure } from '../../../contracts/messages/failure.ts';
import { Name } from '../../../contracts/messages/names.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import type { App } from '../../../lib/http/server.ts';
import { ask, inTurnToAsk } from '../../../lib/http/heavy-work.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { readJournal } from '../../../lib/storage/journal.ts';
import type { Scene } from '../schemas/scene.ts';
import { drawOverlay } from '../subjects.ts';

async function firstSolved({ bus }: Lab, job: string) {
  let look: { frame: Frame; scene: Scene } | undefined;
  for await (const { event } of readJournal(bus, { job })) {
    if (event.type === 'seen') look = { frame: event.frame, scene: event.scene };
    if (event.type === 'decided' && look) return { ...look, decision: event.decision };
  }
  throw new Failure('not-found', `There is no job ${job} that has found the solution of a puzzle.`);
}

export function solutionRoutes(app: App, lab: Lab): void {
  const summary = "A job's first picture of its puzzle, with the solution drawn over it.";
  app.get(
    '/api/jobs/:job/solution.jpg',
    { schema: { summary, params: z.object({ job: Name }) } },
    async ({ params }, reply) => {
      await lab.require('vision');
      const { frame } = await inTurnToAsk(lab, reply, async (asker) =>
        ask(asker, drawOverlay, await firstSolved(lab, params.job)),
      );
      return reply
        .type('image/jpeg')
        .header('cache-control', 'private, max-age=3600')
        .send(await lab.frame(frame.id));
    },
  );
}
