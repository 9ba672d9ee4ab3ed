import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Map',
  aim: 'Colour the map in four colours, so that neighbours differ.',
  presets: { '20×15': '20x15n30dn', '30×25': '30x25n75dn' },
  clues: 'A colour from 0 to 3; on an edge, # for a border',
} satisfies CatalogueEntry;
