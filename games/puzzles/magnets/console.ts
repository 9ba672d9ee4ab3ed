import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { cells: 'rks krs ...', texts: '+−. −+. ...', lines: { w: 'M0 1h2M2 0v2M0 2h3' } },
  aim: 'Make each domino a magnet or a blank, with no like poles side by side.',
  presets: { '6×5': '6x5dt', '8×7': '8x7dt' },
  clues: 'A count; on an edge, = inside a domino',
  margin: 1,
  marginBefore: 1,
} satisfies CatalogueEntry;
