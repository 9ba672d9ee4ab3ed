import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { cells: 'ww. w.. ...', lines: { k: 'M0 2h1V1h1V0M2 1v2M2 2h1' }, texts: '332 3.2 3.1' },
  aim: 'Fill every cell, so that each patch of one digit has that many cells.',
  presets: { '9×7': '9x7', '13×9': '13x9' },
  clues: 'A digit from 1 to 9',
} satisfies CatalogueEntry;
