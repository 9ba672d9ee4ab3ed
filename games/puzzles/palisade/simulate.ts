import { type AppTraits, cycling, edgeUnder } from '../simulate/touch-rules.ts';

export default { touchRules: () => cycling(edgeUnder, 48), endsWithFlash: true } satisfies AppTraits;
