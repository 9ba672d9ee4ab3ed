import { Job } from '../../../contracts/jobs/job.ts';
import type { PhotoQuery } from '../../../contracts/lab/operator.ts';
import { Failure, isFailure, problemOf } from '../../../contracts/messages/failure.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import { inTurnToAsk } from '../../../lib/http/heavy-work.ts';
import { ofFrame, ofJob, ofRig, replying } from '../../../lib/http/routes.ts';
import { ask, type Asker, type Gateway, pathOf, type Serve } from '../../../lib/http/serve.ts';
import { readJournal } from '../../../lib/storage/journal.ts';
import { readPuzzle } from '../play/reading.ts';
import { isCorrected } from '../rules/corrected.ts';
import { PhotoAnswer, PhotoCorrections } from '../schemas/answers.ts';
import { PuzzleEvent } from '../schemas/journal.ts';
import type { Hints, Scene } from '../schemas/scene.ts';
import { correctJob, drawOverlay, hintPuzzle, settleScene, solvePuzzle, solveText } from '../subjects.ts';

async function answer(asker: Asker, frame: Frame, hints: Hints, wantsHint?: boolean): Promise<PhotoAnswer> {
  const scene = await readPuzzle((contract, request) => ask(asker, contract, request), frame, hints);
  const found = { frame, scene, ...(await ask(asker, wantsHint ? hintPuzzle : solvePuzzle, { puzzle: scene })) };
  return { ...found, overlay: pathOf(await ask(asker, drawOverlay, found)) };
}

async function drawFirstSolution(asker: Asker, job: string) {
  let look: { frame: Frame; scene: Scene } | undefined;
  for await (const entry of readJournal(asker.bus, { job })) {
    const event = PuzzleEvent.safeParse(entry.event).data;
    if (event?.type === 'seen') look = { frame: event.frame, scene: event.scene };
    if (event?.type === 'decided' && look) return ask(asker, drawOverlay, { ...look, decision: event.decision });
  }
  throw new Failure('not-found', `There is no job ${job} that has found the solution of a puzzle.`);
}

function start({ app, lab }: Gateway): void {
  app.get(
    '/api/jobs/:job/solution.jpg',
    {
      schema: {
        access: 'viewer',
        summary: "A job's first picture of its puzzle, with the solution drawn over it.",
        ...ofJob,
      },
    },
    async ({ params }, reply) => {
      await lab.require('vision');
      const { frame } = await inTurnToAsk(lab, reply, (asker) => drawFirstSolution(asker, params.job));
      const jpeg = await lab.frame(frame.id);
      return reply.type('image/jpeg').header('cache-control', 'private, max-age=3600').send(jpeg);
    },
  );

  app.post(
    '/api/puzzles/solve',
    replying(solveText.summary, solveText.reply, { access: 'student', body: solveText.request }),
    async ({ body }, reply) => {
      await lab.require('solver');
      return inTurnToAsk(lab, reply, (asker) => ask(asker, solveText, body));
    },
  );

  app.post(
    '/api/puzzles/hint',
    replying(hintPuzzle.summary, hintPuzzle.reply, { access: 'student', body: hintPuzzle.request }),
    async ({ body }, reply) => {
      await lab.require('solver');
      return inTurnToAsk(lab, reply, (asker) => ask(asker, hintPuzzle, body));
    },
  );

  // These two take a person's answers to the `doubt` of a refusal.
  const summary = "Solves the puzzle in an uploaded photo, with a person's corrections to its reading. Nothing moves.";
  app.post(
    '/api/frames/:id/corrections',
    replying(summary, PhotoAnswer, { access: 'student', ...ofFrame, body: PhotoCorrections }),
    async ({ params: { id }, body: { game, corrections, hint, preset, ...size } }, reply) => {
      await lab.require('vision', 'solver');
      const frame = { id, takenAt: new Date().toISOString() };
      return inTurnToAsk(lab, reply, (asker) => answer(asker, frame, { game, size, corrections, preset }, hint));
    },
  );

  app.post(
    '/api/rigs/:rig/corrections',
    replying(correctJob.summary, Job, { access: 'job-owner', ...ofRig, body: correctJob.request.omit({ rig: true }) }),
    async ({ params, body, caller }) => {
      const rig = await lab.chooseRig(params.rig);
      await lab.require('vision', 'solver');
      return lab.as(caller).askPlanner(correctJob, { rig, ...body });
    },
  );
}

export default {
  start,
  photo: {
    reply: PhotoAnswer,
    answer: (asker, frame, { game, hint, preset }: PhotoQuery & { hint?: boolean; preset?: string }) =>
      answer(asker, frame, { game, preset }, hint),
  },
  // A job has the rules check what vision has read, and they may refuse it, or prefer a close second.
  async review(asker, attempt, read: Scene, { id }) {
    if (id) return attempt;
    try {
      const { scene } = await ask(asker, settleScene, { scene: read });
      if (scene.id === read.id) return attempt;
      return { ...attempt, found: `${attempt.found} The rules correct that to ${scene.id}.` };
    } catch (error) {
      if (isFailure(error, 'too-many')) throw error;
      return { ...attempt, error: problemOf(error) };
    }
  },
  caseAtEndOf(journal) {
    const entry = journal.at(-1)!;
    return entry.type === 'seen' && isCorrected(journal, journal.length - 1)
      ? { frame: entry.frame, label: entry.scene }
      : undefined;
  },
  confidenceIn: (entry) => (entry.type === 'seen' ? entry.scene.confidence : undefined),
} satisfies Serve<PuzzleEvent>;
