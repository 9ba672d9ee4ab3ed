import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Netslide',
  aim: 'Shift rows and columns until every tile is wired to the middle.',
  presets: { '3×3': '3x3', '4×4': '4x4' },
  clues: 'The sum of its wires in hexadecimal: 1 right, 2 up, 4 left, 8 down',
  cluesMove: true,
} satisfies CatalogueEntry;
