import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: {
    lines: {
      n: 'M0 .3h1A.7 .7 0 0 1 1.7 1v1a.3 .3 0 0 0 .3 .3h1M0 .7h1a.3 .3 0 0 1 .3 .3v1a.7 .7 0 0 0 .7 .7h1M.3 .15v.7M.8 .15v.7M1.15 1.25h.7M1.15 1.75h.7M2.2 2.15v.7M2.7 2.15v.7',
    },
  },
  aim: 'Lay one track from A to B, through as many cells of each row and column as it says.',
  presets: { '8×8': '8x8dt', '10×10': '10x10dh', '15×15': '15x15dh' },
  clues: "a count, or a piece's ends as one hexadecimal digit (1 right, 2 up, 4 left, 8 down)",
  margin: 1,
  marginBefore: 1,
} satisfies CatalogueEntry;
