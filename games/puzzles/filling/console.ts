import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Filling',
  aim: 'Fill every cell, so that each patch of one digit has that many cells.',
  presets: { '9×7': '9x7', '13×9': '13x9' },
  clues: 'A digit from 1 to 9',
} satisfies CatalogueEntry;
