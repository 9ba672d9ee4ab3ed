import { onEdges, type Samples } from '../bench/sample-parts.ts';
import { EMPTY, innerEdgesOf, LINE } from '../kit/index.ts';

export default {
  ids: ['7x7:b3_2e5b4j2b8a4c3c4_2_4a2_2a2c2a', '13x9:k21e6c4d8o8_6b4_4e6c6o4f6c8g9i4d13i'],
  hardest: ['19x19'],
  pictured: ['7x7', '11x11'],
  night: { 1: '404040', 2: 'ffffff', 3: 'ffffff' },
  play: {
    isFree: onEdges(innerEdgesOf),
    marks: () => LINE + EMPTY,
    move: (_, x, y) => `${x % 2 === 0 ? 'V' : 'H'}${x >> 1},${y >> 1}`,
  },
  look: {
    presets: ['7x7', '7x7', '5x5', '9x9', '9x6', '7x11', '11x11', '11x11e0.5', '13x13', '15x15', '17x17', '19x19'],
    colours: ({ paper, shade, ink, faint }) => [paper, shade(0.25), ink, ink, faint],
    originPx: (tile) => Math.floor((3 * tile) / 4) + 0.5,
  },
} satisfies Samples;
