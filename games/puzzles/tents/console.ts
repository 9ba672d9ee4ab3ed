import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { cells: 'lll lll lll', discs: 'g.. ... ..g', shapes: { o: 'M1.5 .1l.42 .8h-.84zM1.5 2.1l.42 .8h-.84z' } },
  aim: 'Pitch a tent by each tree, with no two touching.',
  presets: { '8×8': '8x8dt', '10×10': '10x10dt' },
  clues: 'T for a tree, or a count',
  // The counts stand just past the last row and column.
  margin: 1,
} satisfies CatalogueEntry;
