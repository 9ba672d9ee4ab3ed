import type { Habits } from '../kit/index.ts';

/** More than any answer has. */
const ROLLS_FOR_AN_UNKNOWN = 1000;

export default (): Partial<Habits> => ({
  // The solid hides half of its faces, so each look goes on from the last.
  hints: ({ game, id, marks, width, height, corners }) => ({
    game,
    before: { id, marks },
    near: { width, height, corners },
  }),
  remaining: ({ scene, left }) => ROLLS_FOR_AN_UNKNOWN * (String(scene.marks).split('?').length - 1) + left.length,
});
