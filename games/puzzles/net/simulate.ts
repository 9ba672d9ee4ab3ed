import { type AppTraits, LEFT_BUTTON, plain } from '../kit/index.ts';

/** The desktop app locks a tile by this button, as Android does by a long press. */
const MIDDLE_BUTTON = 2;

export default {
  touchRules: () => ({ ...plain, touch: (at, isLong) => [{ button: isLong ? MIDDLE_BUTTON : LEFT_BUTTON, at }] }),
} satisfies AppTraits;
