import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Unequal',
  picture: { isBare: true, cells: 'w.w ... w.w', texts: '1<2 ∧.. 2.1' },
  aim: 'Each digit once in a row or column, as the signs between the cells allow.',
  presets: { '4×4': '4de', '6×6': '6dk', '5×5 Adjacent': '5adk' },
  clues: 'A digit; between cells, one of < > ^ v, or # for a bar',
  nearestPlace([x, y]) {
    const [column, row] = [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
    if (Math.abs(x - column) > 0.33) return [Math.round(x), row];
    return [column, Math.abs(y - row) > 0.33 ? Math.round(y) : row];
  },
} satisfies CatalogueEntry;
