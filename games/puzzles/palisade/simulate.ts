import { type AppTraits, cycling, edgeUnder } from '../kit/index.ts';

export default { touchRules: () => cycling(edgeUnder, 48), endsWithFlash: true } satisfies AppTraits;
