import { type AppTraits, cellUnder, cycling } from '../kit/index.ts';

export default { touchRules: () => cycling(cellUnder) } satisfies AppTraits;
