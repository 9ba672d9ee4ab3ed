import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { cells: 'www w.w www', texts: '123 4.5 786' },
  aim: 'Slide the tiles into order.',
  presets: { '3×3': '3x3', '4×4': '4x4' },
  clues: 'A number; the gap is 0',
  cluesMove: true,
} satisfies CatalogueEntry;
