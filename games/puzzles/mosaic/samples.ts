import { mixed } from '../../../lib/specimens/colours.ts';
import type { Samples } from '../bench/sample-parts.ts';
import { BLACK, WHITE } from '../kit/index.ts';

export default {
  ids: [
    '10x10:2d6a2d4b6c31a2b42b5c312a3b3c3a2a6c433234b3a6a4b58c53a465e4a4d3a3e5a',
    '10x7:a6a2c2a26c3a4d5b5a3b2c6a4a4d3554a2a3a53a33a34c0d1b',
  ],
  hardest: ['25x25', '50x50h0'],
  pictured: ['5x5', '10x10'],
  play: {
    isFree: () => () => true,
    marks: () => BLACK + WHITE,
    move: (mark, x, y) => `${mark === BLACK ? 't' : 'T'}${x},${y}`,
  },
  look: {
    presets: ['3x3', '5x5', '5x5', '7x7', '6x9', '10x10', '10x10', '12x8', '15x15', '15x15', '20x20h0', '25x25'],
    colours: ({ paper, paint, error, tones: [dark, middle] }) => [
      paper,
      mixed(paint([148, 196, 190]), [148, 196, 190], 0.5),
      paint([0, 102, 99]),
      mixed([10, 10, 10], dark, 0.3),
      [236, 236, 236],
      mixed(dark, middle, 0.7),
      error,
    ],
    originPx: (tile) => Math.floor(tile / 2) - 1.5,
    tellsBlackFromWhite: true,
  },
} satisfies Samples;
