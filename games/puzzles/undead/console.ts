import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { discs: 'c.. ..l .w.', texts: 'G.. ..Z .V.', lines: { k: 'M1.2 .2l.6 .6M.2 1.8l.6-.6M2.2 2.8l.6-.6' } },
  aim: 'Place ghosts, vampires and zombies, so that each clue counts those seen from there.',
  presets: { '4×4': '4x4dn', '5×5': '5x5dt' },
  clues: '/ or \\ for a mirror, or a count',
  margin: 1,
  marginBefore: 1,
} satisfies CatalogueEntry;
