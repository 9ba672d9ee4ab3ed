import { type AppTraits, digitMarks, plain } from '../kit/index.ts';
import { highestDigit } from './rules.ts';

// A key ends the selection in every port, and there are no pencil marks.
export default {
  touchRules: (size) => ({ ...plain, keys: digitMarks(highestDigit(size)).slice(1), press: (key) => [{ key }] }),
} satisfies AppTraits;
