import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Twiddle',
  aim: 'Turn blocks of tiles until they are in order.',
  presets: { '3×3': '3x3n2', '4×4': '4x4n2' },
  clues: 'A number',
  cluesMove: true,
} satisfies CatalogueEntry;
