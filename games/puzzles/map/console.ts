import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { isBare: true, cells: 'ggy nly nno', lines: { k: 'M0 1h2V0M1 1v1h2M2 1v2' } },
  aim: 'Colour the map in four colours, so that neighbours differ.',
  presets: { '20×15': '20x15n30dn', '30×25': '30x25n75dn' },
  clues: 'A colour from 0 to 3; on an edge, # for a border',
} satisfies CatalogueEntry;
