// Games with hidden information: look, try, and look again.
import type { Gesture } from '../../../contracts/rig/gesture.ts';
import type { Decision } from '../schemas/scene.ts';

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
