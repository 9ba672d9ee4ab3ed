import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: {
    cells: '..s ... s..',
    discs: '... g.. ..k',
    shapes: { c: 'M2.5 1.1l.4 .4-.4 .4-.4-.4zM.5 .1l.4 .4-.4 .4-.4-.4z' },
  },
  aim: 'Roll the ball over every gem, and into no mine.',
  presets: { '10×8': '10x8', '15×12': '15x12' },
  clues: 'g gem, m mine, s stop, w wall, S the ball, or a dot',
  cluesMove: true,
} satisfies CatalogueEntry;
