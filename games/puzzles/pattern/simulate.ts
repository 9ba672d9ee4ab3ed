import { type AppTraits, cellUnder, LEFT, plain, RIGHT } from '../simulate/touch-rules.ts';

const MIDDLE = 2;
/** On the desktop each shade has a button that sets it. */
const BUTTONS = [MIDDLE, LEFT, RIGHT];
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
