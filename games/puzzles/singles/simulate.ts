import { type AppTraits, cellUnder, cycling } from '../simulate/touch-rules.ts';

export default { touchRules: () => cycling(cellUnder) } satisfies AppTraits;
