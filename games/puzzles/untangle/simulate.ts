import { type AppTraits, dragging } from '../kit/index.ts';

// Lines glide when a move is redone; the flash is the whole background.
export default { ...dragging, flashShare: 1 / 3 } satisfies AppTraits;
