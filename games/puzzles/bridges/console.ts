import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { isBare: true, lines: { k: 'M.5 .35h2M.5 .65h2M.5 .5v2h2' }, discs: 'w.w ... w.w', texts: '3.2 ... 2.1' },
  aim: 'Join all of the islands, each with as many bridges as it says.',
  presets: { '7×7': '7x7i30e10m2d2', '10×10': '10x10i30e10m2d2', '15×15': '15x15i30e10m2d2' },
  clues: "an island's number",
} satisfies CatalogueEntry;
