import { type AppTraits, selecting } from '../simulate/touch-rules.ts';

export default { touchRules: selecting } satisfies AppTraits;
