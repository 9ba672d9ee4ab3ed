import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: {
    cells: 'wyy y.. ..w',
    texts: '1.. ... ..9',
    lines: {
      k: 'M1.2 .5h.6l-.2-.2m.2 .2l-.2 .2M2.5 .2v.6l-.2-.2m.2 .2l.2-.2M1.25 1.25l.5 .5v-.3m0 .3h-.3M.2 2.5h.6l-.2-.2m.2 .2l-.2 .2',
    },
  },
  aim: 'Number all of the cells in order, so that each arrow points at the next.',
  presets: { '4×4': '4x4c', '5×5': '5x5c', '7×7': '7x7c' },
  clues: 'a number, or an arrow as a letter from a (up) clockwise to h',
  nearestPlace([x, y]) {
    const inset = x % 1 > 0.5 && y % 1 > 0.5 ? 0.75 : 0.5;
    return [Math.floor(x) + inset, Math.floor(y) + inset];
  },
} satisfies CatalogueEntry;
