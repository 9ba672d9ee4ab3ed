import { type AppTraits, LEFT, plain } from '../simulate/touch-rules.ts';

/** The desktop app locks a tile by this button, as Android does by a long press. */
const MIDDLE = 2;

export default {
  touchRules: () => ({ ...plain, touch: (at, isLong) => [{ button: isLong ? MIDDLE : LEFT, at }] }),
} satisfies AppTraits;
