import { type Samples, unclued } from '../bench/sample-parts.ts';
import { parseId, symbolsOf } from './rules.ts';

/** The app's moves count from 1, even where its screen counts from 0. */
const numberOf = (mark: string, id: string) => symbolsOf(parseId(id)).indexOf(mark) + 1;
const DIMMED = { U: 1024, R: 2048, D: 4096, L: 8192 };

export default {
  ids: [
    '7:7,0,0,0L,0,0,0,0,0U,0,0,0U,0,0,0,0U,5UR,0R,0R,0,0,0,0U,0,2,0,0,0,0,0,0,0U,0U,0,0,4,0,0,0U,0,0R,0D,0U,0,0U,0U,0U,0UL,0,',
    '5a:0R,0L,0R,0L,1,0D,0D,0R,0DL,0D,0U,0UR,0DL,0UR,0UDL,0,0D,0U,5,0UD,0,0UR,0L,0R,0UL,',
  ],
  hardest: ['7dx', '7adk'],
  pictured: [],
  night: { 2: 'ffffff', 3: '00bb00' },
  play: {
    isFree: unclued((id) => parseId(id).clues, null),
    marks: (size) => symbolsOf(size).join(''),
    move: (mark, x, y, _, id) => `R${x},${y},${numberOf(mark, id)}`,
    pencil: (mark, x, y, id) => `P${x},${y},${numberOf(mark, id)}`,
    dimming(id) {
      const [side, cells] = [parseInt(id), id.split(':')[1]!.split(',')];
      return Object.entries(DIMMED).flatMap(([flag, bit]) =>
        cells.flatMap((flags, cell) =>
          flags.includes(flag) ? `F${cell % side},${Math.floor(cell / side)},${bit}` : [],
        ),
      );
    },
  },
  look: {
    presets: [
      '3de',
      '4de',
      '4dk',
      '5de',
      '5dk',
      '5dx',
      '6de',
      '6dk',
      '7de',
      '7dk',
      '8de',
      '9de',
      '10de',
      '4ade',
      '5ade',
      '5adk',
      '6ade',
      '6adk',
      '7ade',
      '9ade',
    ],
    colours: ({ paper, shade, ink, entry, error, note, bevel }) => [
      paper,
      shade(0.5),
      ink,
      entry,
      error,
      note,
      bevel(paper)[0],
      shade(0.25),
    ],
    // The lattice runs along the middles of the gaps between cells.
    originPx: (tile) => Math.floor(tile / 2) / 2,
    pitchPx: (tile) => tile + Math.floor(tile / 2),
    hasKeypad: true,
  },
} satisfies Samples;
