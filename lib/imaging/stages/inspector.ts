import { count } from '../../../contracts/jobs/narration.ts';
import { Failure, isFailure, problemOf } from '../../../contracts/messages/failure.ts';
import { type Attempt, type ReaderName, type StageName, STAGES } from '../../../contracts/pictures/stages.ts';
import type { BoardScene } from '../../../games/gomoku/schemas/scene.ts';
import { WORKING_SIDE_PX } from '../../../games/gomoku/see/board/sampler.ts';
import { drawBoard } from '../../../games/gomoku/see/stages.ts';
import type { Scene } from '../../../games/puzzles/schemas/scene.ts';
import { drawPuzzle } from '../../../games/puzzles/see/stages.ts';
import type { PileScene } from '../../../games/sticks/schemas/scene.ts';
import { drawPile } from '../../../games/sticks/see/stages.ts';
import { decodePicture } from '../picture.ts';
import type { Pixels } from '../pixels.ts';
import type { Drawings, Drawn } from './drawing.ts';
import { Trace, traced } from './probe.ts';

export type AnyScene = Scene | BoardScene | PileScene;

export interface DrawnAttempt extends Omit<Attempt, 'stages'> {
  stages: (Drawn & { name: StageName })[];
}

interface Watched {
  reader: ReaderName;
  trace: Trace;
  scene?: AnyScene;
  error?: Failure;
}

export const isOtherGame = (error: unknown): boolean => isFailure(error, 'no-grid', 'unknown-game');

/** Whether the fault lies with the file or the request, so that the picture has nothing to show for it. */
export const isBadRequest = (error: unknown): boolean =>
  !(error instanceof Failure) ||
  isFailure(error, 'not-an-image', 'too-large', 'bad-input', 'unsupported', 'out-of-reach');

const DRAWERS: Record<ReaderName, (picture: Pixels, watched: Watched) => Drawings> = {
  puzzle: (picture, { trace, error }) => drawPuzzle(picture, trace, error),
  board: (picture, { trace, error }) => drawBoard(picture, trace, error),
  sticks: (picture, { trace, scene }) => drawPile(picture, trace, scene?.game === 'sticks' ? scene : undefined),
};

/** Watches the readers at work on one picture, and then draws what they saw. */
export class Inspector {
  private readonly watched: Watched[] = [];

  constructor(private readonly bytes: Buffer) {}

  /** Returns and fails as `read` does. */
  async watch<T>(reader: ReaderName, read: () => Promise<T>, sceneOf: (result: T) => AnyScene): Promise<T> {
    const trace = new Trace();
    try {
      const result = await traced(trace, read);
      this.watched.push({ reader, trace, scene: sceneOf(result) });
      return result;
    } catch (error) {
      if (!isBadRequest(error)) this.watched.push({ reader, trace, error: error as Failure });
      throw error;
    }
  }

  /** Of the reader that knew the picture, or of them all if none did. */
  async draw(): Promise<DrawnAttempt[]> {
    const last = this.watched.at(-1);
    if (!last) return [];
    // The puzzles' and the sticks' traces know their own scale.
    const picture = await decodePicture(this.bytes, WORKING_SIDE_PX);
    return (isOtherGame(last.error) ? this.watched : [last]).map((watched) => {
      const { reader, scene, error } = watched;
      const { stages, refusals } = DRAWERS[reader](picture, watched);
      return {
        reader,
        found: scene && describe(scene),
        error: error && problemOf(error),
        stages: STAGES.map((name) => ({ name, ...(stages[name] ?? { note: 'The reader did not get this far.' }) })),
        refusals,
      };
    });
  }
}

function describe(scene: AnyScene): string {
  const what =
    scene.game === 'sticks'
      ? `${count(scene.sticks.length, 'stick')} with ${count(scene.crossings.length, 'crossing')}`
      : scene.game === 'gomoku'
        ? `a ${scene.size}x${scene.size} board with ${count(scene.rows.join('').replaceAll('.', '').length, 'stone')}`
        : `${scene.game} ${scene.id}`;
  return `Read ${what} (confidence ${scene.confidence.toFixed(2)}).`;
}
