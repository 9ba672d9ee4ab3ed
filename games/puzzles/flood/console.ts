import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { side: 4, isBare: true, cells: 'rrry rrgb rygg bbyr' },
  aim: 'Fill the grid with one colour, from the top left corner.',
  presets: { '12×12': '12x12c6m5', '16×16': '16x16c6m2' },
  clues: 'A colour: 0 red, 1 yellow, 2 green, 3 blue, 4 orange, 5 purple',
  cluesMove: true,
} satisfies CatalogueEntry;
