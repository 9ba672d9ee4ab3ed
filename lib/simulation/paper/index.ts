// The whole facet `simulate` of a game that is played with a pen on paper.
import type { Job } from '../../../contracts/jobs/job.ts';
import type { Ink } from '../../../contracts/lab/simulation.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Simulation } from '../facet.ts';
import { Pad, type PadView, padScenery } from './pad.ts';

/** Each gives the strokes that the person draws, if any: exact, and in table millimetres. `ink` is all that is drawn. */
export interface PaperGame<J extends Job = Job> {
  /** The simulated opponent is told of each request. A planner that has restarted asks again for a move that is made. */
  answer?(job: J, ink: Ink): Point[][] | undefined;
  /** A person has clicked on that point of the camera's picture. */
  click?(at: Point, job: J | undefined, ink: Ink): Point[][] | undefined;
}

export const penAndPaper = <J extends Job = Job>(game: PaperGame<J>): Simulation<PadView> => ({
  scenery: padScenery,
  deal({ id }) {
    if (id !== undefined) throw new Failure('bad-input', 'A blank sheet has no ID; its seed fixes how it lies.');
    return {
      id: 'blank',
      lay(surroundings) {
        const pad = new Pad(surroundings);
        return {
          surfaceMm: pad.surfaceMm,
          hand: pad.hand,
          follow: (tip) => pad.follow(tip),
          view: () => pad.view(),
          report: () => ({ paper: { corners: pad.corners, ink: pad.ink } }),
          touch: ({ at, job }) => pad.write(game.click?.(at, job as J | undefined, pad.ink)),
          oblige: ({ job }) => [() => pad.write(game.answer?.(job as J, pad.ink))],
        };
      },
    };
  },
});
