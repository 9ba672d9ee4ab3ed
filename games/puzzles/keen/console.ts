import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { lines: { k: 'M0 1h2v-1M2 1v1h1M1 1v2M1 2h1' }, texts: '5+. .1. .6×' },
  aim: 'Each digit once in a row or column, and each cage makes its number.',
  presets: { '4×4': '4de', '6×6': '6dn' },
  clues: 'Such as 12+, 2-, 30× or 3÷; on an edge, # for a wall',
  edgeBeyond: 0.4,
} satisfies CatalogueEntry;
