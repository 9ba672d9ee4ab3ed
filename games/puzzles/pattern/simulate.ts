import { type AppTraits, cellUnder, LEFT_BUTTON, plain, RIGHT_BUTTON } from '../kit/index.ts';

const MIDDLE_BUTTON = 2;
/** On the desktop each shade has a button that sets it. */
const BUTTONS = [MIDDLE_BUTTON, LEFT_BUTTON, RIGHT_BUTTON];
/** The grid begins a quarter of a cell past a whole number of cells. */
const CELL_PX = 24;

export default {
  touchRules() {
    const shades = new Map<string, number>();
    return {
      ...plain,
      touch(at, isLong) {
        const cell = cellUnder([at[0] / CELL_PX - 0.25, at[1] / CELL_PX - 0.25]);
        shades.set(cell, ((shades.get(cell) ?? 0) + (isLong ? 2 : 1)) % 3);
        return [{ button: BUTTONS[shades.get(cell)!]!, at }];
      },
    };
  },
} satisfies AppTraits;
