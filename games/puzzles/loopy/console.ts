import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Loopy',
  aim: 'Draw one loop; a number counts the lines round its cell.',
  presets: { '5×5': '5x5t0dn', '7×7': '7x7t0dn', '10×10': '10x10t0dh' },
  clues: '0 to 3',
} satisfies CatalogueEntry;
