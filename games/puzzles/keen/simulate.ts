import { type AppTraits, selecting } from '../kit/index.ts';

export default { touchRules: (size) => selecting(size) } satisfies AppTraits;
