import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Sixteen',
  aim: 'Shift rows and columns until the tiles are in order.',
  presets: { '3×3': '3x3', '4×4': '4x4' },
  clues: 'A number',
  cluesMove: true,
} satisfies CatalogueEntry;
