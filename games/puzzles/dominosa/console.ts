import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: {
    isBare: true,
    shapes: { w: 'M.1 .1h1.8v.8H.1zM2.1 .1h.8v1.8h-.8zM.1 1.1h.8v1.8H.1zM1.1 2.1h1.8v.8H1.1z' },
    texts: '012 2.2 100',
  },
  aim: 'Pair the numbers into dominoes, so that no two are alike.',
  presets: { '6×5': '4db', '8×7': '6db' },
  clues: 'A number',
} satisfies CatalogueEntry;
