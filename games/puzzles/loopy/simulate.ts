import { type AppTraits, cycling, edgeUnder } from '../simulate/touch-rules.ts';

export default { touchRules: () => cycling(edgeUnder) } satisfies AppTraits;
