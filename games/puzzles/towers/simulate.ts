import { type AppTraits, selectingIn } from '../simulate/touch-rules.ts';

const [CELL_PX, MARGIN_PX] = [48, 54];

export default {
  touchRules: (size) => selectingIn(size, ([x, y]) => [(x - MARGIN_PX) / CELL_PX, (y - MARGIN_PX) / CELL_PX]),
} satisfies AppTraits;
