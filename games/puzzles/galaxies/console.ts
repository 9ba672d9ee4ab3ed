import { clamp } from '../../../contracts/messages/geometry.ts';
import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { lines: { k: 'M0 1h2v-1M2 1h1M1 1v2' }, dots: { k: 'M1 .5h0M2.5 .5h0M.5 2h0M2 2h0' } },
  aim: 'Split the grid into regions, each symmetric about its dot.',
  presets: { '7×7': '7x7dn', '10×10': '10x10dn' },
  clues: 'o for a dot',
  nearestPlace: ([x, y], { width, height }) => [
    clamp(Math.round(2 * x) / 2, 0.5, width - 0.5),
    clamp(Math.round(2 * y) / 2, 0.5, height - 0.5),
  ],
} satisfies CatalogueEntry;
