import { type AppTraits, cellAt, distance, type Point, selectingIn } from '../kit/index.ts';
import { keysAbove, MONSTERS, parseId } from './rules.ts';

const inCells = ([x, y]: Point): Point => [(x - 80) / 64, (y - 144) / 64];
const KEY_RADIUS = 0.4;

export default {
  touchRules(size, id) {
    const [rules, keys, { clues }] = [selectingIn(size, inCells, []), keysAbove(size), parseId(id)];
    return {
      ...rules,
      touch(at, isLong) {
        const key = MONSTERS.find((monster) => distance(keys[monster]!, inCells(at)) < KEY_RADIUS);
        if (key) return rules.press(key);
        return clues[cellAt(size, inCells(at)) ?? -1] === null ? rules.touch(at, isLong) : [];
      },
    };
  },
} satisfies AppTraits;
