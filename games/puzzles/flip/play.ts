import type { Habits } from '../kit/index.ts';

// Taps can be made in any order, so one that is missed spoils no other.
export default (): Partial<Habits> => ({ batch: 50, patience: 5 });
