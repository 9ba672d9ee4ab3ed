import { type AppTraits, selecting } from '../kit/index.ts';

const MARGIN_PX = 54;

export default { touchRules: (size) => selecting(size, MARGIN_PX) } satisfies AppTraits;
