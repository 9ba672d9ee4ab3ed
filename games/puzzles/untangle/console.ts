import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { isBare: true, lines: { k: 'M.5 .5L2.5 2.5V.5L.5 2.5zM.5 .5h2' }, discs: 'b.b ... b.b' },
  aim: 'Move the points until no lines cross.',
  presets: { '6 points': '6', '10 points': '10', '15 points': '15', '25 points': '25' },
  clues: 'Points and lines',
} satisfies CatalogueEntry;
