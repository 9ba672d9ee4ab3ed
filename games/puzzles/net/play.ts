import type { Habits } from '../kit/index.ts';

/** A tile's turns change no other's. */
export default (): Partial<Habits> => ({ batch: 50 });
