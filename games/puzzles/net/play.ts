import type { Habits } from '../play/habits.ts';

/** A tile's turns change no other's. */
export default (): Partial<Habits> => ({ batch: 50 });
