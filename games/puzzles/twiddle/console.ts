import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { cells: 'yy. yy. ...', texts: '413 526 789', dots: { r: 'M1 1h0' } },
  aim: 'Turn blocks of tiles until they are in order.',
  presets: { '3×3': '3x3n2', '4×4': '4x4n2' },
  clues: 'A number',
  cluesMove: true,
} satisfies CatalogueEntry;
