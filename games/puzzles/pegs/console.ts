import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { isBare: true, cells: '.w. www .w.', discs: '.b. bb. .b.', dots: { s: 'M2.5 1.5h0' } },
  aim: 'Jump pegs over each other until one is left.',
  presets: { '5×5': '5x5random', Cross: '7x7cross', Octagon: '7x7octagon' },
  clues: 'P for a peg, H for a hole, or a dot',
  cluesMove: true,
} satisfies CatalogueEntry;
