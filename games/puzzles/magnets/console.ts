import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Magnets',
  aim: 'Make each domino a magnet or a blank, with no like poles side by side.',
  presets: { '6×5': '6x5dt', '8×7': '8x7dt' },
  clues: 'A count; on an edge, = inside a domino',
  margin: 1,
} satisfies CatalogueEntry;
