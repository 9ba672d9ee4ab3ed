import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { isBare: true, cells: 'w.w ... w.w', texts: '1<2 ∧.. 2.1' },
  aim: 'Each digit once in a row or column, as the signs between the cells allow.',
  presets: { '4×4': '4de', '6×6': '6dk', '5×5 Adjacent': '5adk' },
  clues: 'A digit; between cells, one of < > ^ v, or # for a bar',
  edgeBeyond: 0.33,
} satisfies CatalogueEntry;
