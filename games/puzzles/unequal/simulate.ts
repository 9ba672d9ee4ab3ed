import { type AppTraits, selecting } from '../kit/index.ts';
import { symbolsOf } from './rules.ts';

const MARGIN_PX = 8;

export default { touchRules: (size) => selecting(size, MARGIN_PX, symbolsOf(size)) } satisfies AppTraits;
