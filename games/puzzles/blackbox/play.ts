import { EMPTY, type Habits } from '../kit/index.ts';
import { lookingAgain } from '../play/looking-again.ts';
import { touchesOf } from '../play/tap-plan.ts';
import { screenOf } from './rules.ts';

export default (): Partial<Habits> => ({
  ...lookingAgain,
  // The lasers come first, then the balls, then the button.
  remaining({ scene, left }) {
    const { lasers, cells, hasButton } = screenOf(scene, scene.marks);
    return touchesOf(left) + (lasers.includes(EMPTY) ? 2 * cells.length : Number(!hasButton));
  },
  // Each ball that no laser reaches takes a round of its own.
  patience: 8,
  // The whole box turns pale as it opens.
  showsAt: () => [0.5, 0.5],
});
