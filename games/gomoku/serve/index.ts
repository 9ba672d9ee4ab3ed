import { Job } from '../../../contracts/jobs/job.ts';
import { Errand } from '../../../contracts/lab/simulation.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import { sendHand } from '../../../contracts/subjects/index.ts';
import { ofJob, ofRig, replying } from '../../../lib/http/routes.ts';
import { ask, type Asker, type Gateway, pathOf, type Serve } from '../../../lib/http/serve.ts';
import type { Colour, Rule } from '../rules/board.ts';
import { pointsOf } from '../rules/formats/reading.ts';
import { LETTERS } from '../rules/position.ts';
import { sgfOf } from '../rules/record.ts';
import { BoardAnswer } from '../schemas/answers.ts';
import { type GomokuJob, MatchAction, type MatchEvent } from '../schemas/match.ts';
import { positionIn } from '../schemas/scene.ts';
import { actInMatch, chooseMove, drawBoardOverlay, readBoard } from '../subjects.ts';
import { coachRoutes } from './coach.ts';
import { hostFriends } from './friends/service.ts';
import type { GuestSettings } from './settings.ts';

const HAND = 'On a simulated rig, a hand places or lifts a stone, or refills the tray. Replies once it has left.';

async function start(gateway: Gateway<GuestSettings>): Promise<void> {
  const { app, lab } = gateway;
  app.post(
    '/api/rigs/:rig/gomoku/actions',
    replying(actInMatch.summary, Job, { access: 'job-owner', ...ofRig, body: MatchAction }),
    async ({ params, body, caller }) =>
      lab.as(caller).askPlanner(actInMatch, { rig: await lab.chooseRig(params.rig), action: body }),
  );

  app.post(
    '/api/rigs/:rig/gomoku/hand',
    replying(HAND, sendHand.reply, { access: 'job-owner', ...ofRig, body: Errand }),
    ({ params, body }) => lab.sendHand(params.rig, body),
  );

  app.get(
    '/api/jobs/:job/game.sgf',
    { schema: { access: 'viewer', summary: "A job's game of Gomoku so far, as SGF.", ...ofJob } },
    async ({ params }, reply) => {
      const sgf = sgfOf(await lab.job(params.job));
      return reply
        .type('application/x-go-sgf')
        .header('content-disposition', `attachment; filename="gomoku-${params.job}.sgf"`)
        .send(sgf);
    },
  );
  coachRoutes(gateway);
  await hostFriends(gateway);
}

async function answer(
  asker: Asker,
  frame: Frame,
  { game, rule, toMove }: { game?: string; rule?: Rule; toMove?: Colour },
): Promise<BoardAnswer> {
  const { board } = await ask(asker, readBoard, { frame, hints: { mayBePuzzle: !game } });
  const position = positionIn(board, toMove);
  const analysis = await ask(asker, chooseMove, { position, moves: [], size: board.size, rule });
  const overlay = pathOf(await ask(asker, drawBoardOverlay, { frame, board, advice: analysis }));
  return { scene: board, toMove: position.toMove, analysis, overlay, frame };
}

export default {
  start,
  photo: { reply: BoardAnswer, answer },
  caseAtEndOf(journal, { match }: GomokuJob) {
    const seen = journal.at(-1)!.type === 'corrected' && journal.findLast((entry) => entry.type === 'board-seen');
    if (!seen) return undefined;
    const marks = pointsOf(seen.board, match!.corrections).map(({ content, isSure }) =>
      isSure ? LETTERS[content] : '?',
    );
    const rows = seen.board.rows.map(({ length }, row) => marks.slice(row * length, (row + 1) * length).join(''));
    return { frame: seen.frame, label: { game: 'gomoku', rows } };
  },
  confidenceIn: (entry) => (entry.type === 'board-seen' ? entry.board.confidence : undefined),
} satisfies Serve<MatchEvent, GuestSettings>;
