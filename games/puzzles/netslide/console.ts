import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: {
    isBare: true,
    lines: { k: 'M.5 .5h1v2h1M1.5 1.5h.5' },
    discs: 'c.. .k. ..b',
    shapes: { s: 'M.1 1.5l.6-.4v.8zM2.9 1.5l-.6-.4v.8z' },
  },
  aim: 'Shift rows and columns until every tile is wired to the middle.',
  presets: { '3×3': '3x3', '4×4': '4x4' },
  clues: 'The sum of its wires in hexadecimal: 1 right, 2 up, 4 left, 8 down',
  cluesMove: true,
} satisfies CatalogueEntry;
