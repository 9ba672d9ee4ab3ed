import { type AppTraits, plain } from '../simulate/touch-rules.ts';

export default { touchRules: () => ({ ...plain, takesDrags: true }) } satisfies AppTraits;
