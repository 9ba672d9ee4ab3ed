import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import type { Play } from '../../../lib/table/play.ts';
import type { Caller } from '../../../lib/table/table.ts';
import type { PuzzleEvent, PuzzleJob } from '../schemas/journal.ts';
import { puzzleOf } from '../schemas/names.ts';
import type { Correction, Doubt } from '../schemas/scene.ts';
import { correctJob } from '../subjects.ts';
import { guidePerson } from './guide-person.ts';
import { playPuzzle } from './play-puzzle.ts';
import { readPuzzle } from './reading.ts';

export default {
  play: (table) => (table.rig ? playPuzzle(table, table.rig) : guidePerson(table)),
  leftAfter(entry) {
    if (entry.type === 'program-answered' && entry.gesture) return 'less';
    return entry.type === 'decided' ? entry.decision.gestures.length : undefined;
  },

  /** A puzzle's grid can pass for another game's board, and its lines for other things. */
  async recognise(frame, call) {
    const scene = await readPuzzle(call, frame, {}).catch((error: unknown) => {
      if (!isFailure(error, 'no-grid', 'unknown-game', 'unsure', 'no-solution', 'several-solutions')) throw error;
    });
    return scene ? `a puzzle (${scene.game})` : undefined;
  },

  /** A puzzle of that game on which nobody has begun. Where the clues move, no picture tells that. */
  async isLaidFor({ game }, frame, call) {
    const scene = await readPuzzle(call, frame, {});
    return scene.game === game && !puzzleOf(scene.game).cluesMove && !scene.marks?.some((row) => /[^.]/.test(row));
  },

  serve(bus, jobsOf) {
    bus.serve(correctJob, {}, ({ rig, corrections }, { caller }) =>
      jobsOf(rig, caller).resumeAfter((paused, call) => correctedSight(call, paused, corrections)),
    );
  },
} satisfies Play<PuzzleJob, PuzzleEvent>;

/** What a paused job has seen, once a person has put its doubts right. From then on its clues are known. */
async function correctedSight(call: Caller, paused: PuzzleJob | undefined, corrections: Correction[]) {
  const doubt = paused?.error?.doubt as Doubt | undefined;
  if (!doubt?.frame) throw new Failure('not-found', 'The rig has no job that is paused over a doubtful reading.');
  const { frame, game, width, height } = doubt;
  if (puzzleOf(game).cluesMove || paused!.scene) {
    throw new Failure('bad-input', 'What has been played is read afresh at every look; shade any glare, and resume.');
  }
  const scene = await readPuzzle(call, frame, { game, size: { width, height }, corrections });
  return { type: 'seen', frame, scene } as const;
}
