import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { lines: { k: 'M0 2h1V1h1V0M2 1v1H1M2 2v1' }, texts: '2.. .4. 3.3' },
  aim: 'Fence off regions of one size, with as many fences round a cell as its number.',
  presets: { '5×5': '5x5n5', '8×6': '8x6n6' },
  clues: "A number from 0 to 3; at the grid's top left corner, the cells in a region",
} satisfies CatalogueEntry;
