import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: {
    cells: 'b.b ... .bb',
    shapes: { w: 'M.7 .7h1l.3 .3v1h-1l-.3 -.3z' },
    lines: { k: 'M.7 .7h1v1h-1zM1.7 .7L2 1v1H1l-.3 -.3M1.7 1.7L2 2' },
  },
  aim: 'Roll the solid until it has picked up every blue square.',
  presets: { Cube: 'c4x4', Tetrahedron: 't1x2', Octahedron: 'o2x2', Icosahedron: 'i3x3' },
  clues: 'Blue or plain',
  cluesMove: true,
} satisfies CatalogueEntry;
