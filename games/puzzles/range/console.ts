import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { cells: '..k ... k..', texts: '3.. .5. ..3' },
  aim: 'Blacken cells until each number sees that many white ones.',
  presets: { '9×6': '9x6', '12×8': '12x8' },
  clues: 'A number',
} satisfies CatalogueEntry;
