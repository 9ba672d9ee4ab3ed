import type { Habits } from '../play/habits.ts';

export default (): Partial<Habits> => ({
  hints: ({ game, width, height, corners }) => ({ game, size: { width, height }, near: { width, height, corners } }),
});
