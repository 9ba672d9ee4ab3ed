import type { Habits } from '../kit/index.ts';
import { lookingAgain } from '../play/looking-again.ts';
import { touchesOf } from '../play/tap-plan.ts';
import { DUE } from './rules.ts';

export default (): Partial<Habits> => ({
  ...lookingAgain,
  // The row's first hint, which turns black.
  showsAt: ({ inGrid: [, y] }, { width }) => [width + 0.2, Math.floor(y) + 0.28],
  remaining({ scene: { marks = [], width, height }, left }) {
    const rowsLeft = height - marks.findIndex((row) => row.includes(DUE));
    return rowsLeft * (width + 2) + touchesOf(left);
  },
});
