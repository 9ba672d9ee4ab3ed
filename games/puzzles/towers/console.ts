import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: {
    isBare: true,
    shapes: { s: 'M.2 2h.8v.8H.2z', t: 'M1.1 .3h.8v2.5h-.8z', w: 'M2 1.1h.8v1.7H2z' },
    texts: '... ... 132',
  },
  aim: 'Each height once in a row or column; a clue counts the towers seen from there.',
  presets: { '4×4': '4de', '6×6': '6dh' },
  clues: 'A digit',
  margin: 1,
  marginBefore: 1,
} satisfies CatalogueEntry;
