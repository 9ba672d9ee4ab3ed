import { count } from '../../../../contracts/jobs/narration.ts';
import { type ConsoleFacet, CORRECTED_CASES } from '../../../../lib/console/facet.ts';
import { unitOf } from '../../../../lib/console/pictures/picture.tsx';
import { isCorrected } from '../../rules/corrected.ts';
import type { PuzzleEvent, PuzzleJob } from '../../schemas/journal.ts';
import type { Doubt } from '../../schemas/scene.ts';
import { entryOf, nameOfGrid } from './catalogue.ts';
import { Deal } from './deal.tsx';
import { cellPxOf, PuzzleMarks, StepMarks } from './marks.tsx';
import { PuzzlePage } from './page.tsx';

const CELLS = 'bw.bwb.w.wbbb.w.';
const SHADES: Record<string, string> = { b: '#24272e', w: '#fff', '.': '#aab0ba' };

const art = (
  <>
    <rect width="60" height="60" fill="#7d8591" />
    {[...CELLS].map((cell, at) => (
      <rect x={6.5 + 12 * (at % 4)} y={6.5 + 12 * (at >> 2)} width="11" height="11" rx="1" fill={SHADES[cell]} />
    ))}
  </>
);

export default {
  Page: PuzzlePage,
  Form: Deal,
  called: 'a puzzle',
  things: 'the phone',
  touches: 'a phone',
  card: { invitation: ({ length }) => `Choose one of ${length}`, art },
  demo: ([game]) => ({ game, preset: Object.values(entryOf(game!).presets)[0] }),
  hasShownEnough: ({ gesturesMade }) => gesturesMade >= 6,
  requests: 'errands',
  activityOf: ({ gesturesMade: made, gesturesLeft: left }) =>
    made + left > 0 ? `Playing: ${made} of ${count(made + left, 'tap')}.` : undefined,
  resultOf: ({ gesturesMade }) => `Solved with ${count(gesturesMade, 'tap')}.`,
  progressOf: ({ gesturesMade, gesturesLeft }) => ({ done: gesturesMade, total: gesturesMade + gesturesLeft }),
  sightOf: ({ scene, path }) =>
    scene && {
      picture: scene.picture,
      marks: <PuzzleMarks scene={scene} path={path} />,
      caption: nameOfGrid(scene),
      // It goes round a small cell, and inside a large one.
      ringPx: Math.min(0.85 * cellPxOf(scene), 4 * unitOf(scene.picture)),
    },
  stepSightOf(taken, shown) {
    const doubt = taken.type === 'paused' ? (taken.reason.doubt as Doubt | undefined) : undefined;
    const grid = taken.type === 'seen' ? taken.scene : doubt;
    const gestures = shown.type === 'decided' ? shown.decision.gestures : [];
    const questions = shown === taken ? doubt?.questions : [];
    return (
      grid && { picture: grid.picture, marks: <StepMarks grid={grid} gestures={gestures} questions={questions} /> }
    );
  },
  downloadsOf: (journal) => (journal.some((_, at) => isCorrected(journal, at)) ? [CORRECTED_CASES] : []),
  stageHint: {
    field: 'id',
    knownAt: (journal, taken, game) =>
      entryOf(game).cluesMove
        ? undefined
        : journal.slice(0, taken).findLast((entry) => entry.type === 'seen')?.scene.id,
  },
} satisfies ConsoleFacet<PuzzleJob, PuzzleEvent>;
