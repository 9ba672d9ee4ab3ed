import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { lines: { k: 'M0 2h3M2 0v2' }, cells: 'ww. ww. sss', texts: '4.. ..2 .3.' },
  aim: 'Cut the grid into rectangles, each with one number, which is its area.',
  presets: { '7×7': '7x7', '11×11': '11x11' },
  clues: 'A number',
} satisfies CatalogueEntry;
