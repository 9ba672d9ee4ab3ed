import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  title: 'Towers',
  aim: 'Each height once in a row or column; a clue counts the towers seen from there.',
  presets: { '4×4': '4de', '6×6': '6dh' },
  clues: 'A digit',
  margin: 1,
} satisfies CatalogueEntry;
