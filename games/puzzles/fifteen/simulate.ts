import type { AppTraits } from '../simulate/touch-rules.ts';

// Tiles glide, which changes more pixels than other games' flashes do; its own lights up every tile.
export default { flashShare: 0.25 } satisfies AppTraits;
