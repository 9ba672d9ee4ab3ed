import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Bridges',
  aim: 'Join all of the islands, each with as many bridges as it says.',
  presets: { '7×7': '7x7i30e10m2d2', '10×10': '10x10i30e10m2d2', '15×15': '15x15i30e10m2d2' },
  clues: "an island's number",
} satisfies CatalogueEntry;
