import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: {
    isBare: true,
    cells: '... www ...',
    texts: '... 231 ...',
    shapes: { s: 'M1.5 .15l.45 .6h-.9zM1.5 2.85l.45-.6h-.9z' },
  },
  aim: 'Shift rows and columns until the tiles are in order.',
  presets: { '3×3': '3x3', '4×4': '4x4' },
  clues: 'A number',
  cluesMove: true,
} satisfies CatalogueEntry;
