import type { AppTraits } from '../kit/index.ts';

// The app refuses an ID with more colours than its default game has.
export default { environment: { FLOOD_DEFAULT: '12x12c10' } } satisfies AppTraits;
