import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { isBare: true, discs: 'ryg bro sss' },
  aim: 'Find the hidden row of colours.',
  presets: { '4 pegs': 'c6p4g10Bm', '5 pegs': 'c8p5g12Bm' },
  clues: "A colour's number from the top of the palette, or b or w for a black or white hint",
  margin: 2,
} satisfies CatalogueEntry;
