// Games with hidden information: look, try, and look again.
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import type { Gesture } from '../../../contracts/rig/gesture.ts';
import type { Decision } from '../schemas/scene.ts';
import type { PuzzleSolver } from './puzzle-solver.ts';

/**
 * The next steps or, where an ID holds the secret, all of them. `decide` sees only the screen, and `answer` stands in
 * for the app by changing it.
 */
export function playedOut(decide: () => Decision, answer?: (gesture: Gesture) => void): Decision {
  if (!answer) return decide();
  for (const gestures: Gesture[] = []; ;) {
    const step = decide();
    if (step.gestures.length === 0) return { solution: step.solution, gestures, anyOrder: false };
    gestures.push(...step.gestures);
    step.gestures.forEach(answer);
  }
}

/** The app never breaks its own rules, so a screen that does is misread. One that is lost, or needs a guess, is not. */
export const lookingAgain = (solve: PuzzleSolver['solve']): PuzzleSolver => ({
  solve,
  check(puzzle, checkTime) {
    try {
      solve(puzzle, checkTime);
    } catch (error) {
      if (isFailure(error, 'no-solution', 'bad-input'))
        throw new Failure('unsure', `The screen is misread. ${error.message}`);
      if (!isFailure(error, 'game-over', 'several-solutions')) throw error;
    }
  },
});
