import type { CatalogueEntry } from '../show/console/entry.ts';

export default {
  picture: { isBare: true, lines: { k: 'M.1 .1H2V1H2.9V2.9H1V2H.1z' }, texts: '2.2 ... .2.' },
  aim: 'Draw one loop; a number counts the lines round its cell.',
  presets: { '5×5': '5x5t0dn', '7×7': '7x7t0dn', '10×10': '10x10t0dh', Honeycomb: '5x5t2dn' },
  clues: '0 to 3',
} satisfies CatalogueEntry;
