import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Undead',
  aim: 'Place ghosts, vampires and zombies, so that each clue counts those seen from there.',
  presets: { '4×4': '4x4dn', '5×5': '5x5dt' },
  clues: '/ or \\ for a mirror, or a count',
  margin: 1,
} satisfies CatalogueEntry;
