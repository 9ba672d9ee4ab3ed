import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Dominosa',
  aim: 'Pair the numbers into dominoes, so that no two are alike.',
  presets: { '6×5': '4db', '8×7': '6db' },
  clues: 'A number',
} satisfies CatalogueEntry;
