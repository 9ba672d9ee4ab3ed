import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { lines: { k: 'M.5 .5v1h2v-1M1.5 .5v2M.5 2.5h2' }, discs: 'ccc .k. c.c' },
  aim: 'Turn the tiles until all of the wires are joined.',
  presets: { '5×5': '5x5', '7×7': '7x7', '7×7, wrapping': '7x7w', '13×11, wrapping': '13x11w' },
  clues: "a tile's wires as one hexadecimal digit (1 right, 2 up, 4 left, 8 down), or # for a barrier",
  cluesMove: true,
} satisfies CatalogueEntry;
