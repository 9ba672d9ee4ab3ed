import type { Samples } from '../bench/sample-parts.ts';
import { BLACK, RING } from './rules.ts';

export default {
  ids: [
    '6x6:562434116255235516653431155562221656',
    '12x5:6a96173bcb13624c36a2749b81a616a2b832b16965c71823b84969331b12',
  ],
  hardest: ['12x12dk'],
  pictured: ['6x6dk', '12x12dk'],
  hidesClues: true,
  night: { 3: 'ffffff', 4: '000000', 5: 'cccccc' },
  play: {
    isFree: () => () => true,
    marks: () => BLACK + RING,
    move: (mark, x, y) => `${mark === BLACK ? 'B' : 'C'}${x},${y}`,
  },
  look: {
    presets: [
      '4x4de',
      '5x5de',
      '5x5dk',
      '6x6dk',
      '6x6de',
      '8x8de',
      '7x10de',
      '11x6de',
      '10x10de',
      '12x12de',
      '12x12de',
    ],
    colours: ({ paper, ink, faint, error }) => [paper, ink, faint, ink, paper, faint, faint, error, error],
    originPx: (tile) => Math.floor(tile / 2),
  },
} satisfies Samples;
