import { allRound, type Samples } from '../bench/sample-parts.ts';
import { FALLING, RISING } from './rules.ts';

export default {
  ids: [
    '8x8:e11b1a131b1a1a1b3d13a22a3b1a3b12a1c13a2b2a12c1a1212b11e1c',
    '12x10:h1b1a1a3b321b2a1a132b3b23a1a1b1a2b2e1a13a2a1a11a122b31b22d1a1a223d221a2a21b11b3c3213a3b12a23b3b3e11a1e',
  ],
  hardest: ['12x10dh'],
  pictured: ['5x5dh', '8x8dh', '12x10de'],
  night: { 2: 'ffffff', 3: 'ffffff', 4: 'ffffff', 7: '444444' },
  play: { isFree: () => () => true, marks: () => FALLING + RISING, move: (mark, x, y) => `${mark}${x},${y}` },
  look: {
    presets: [
      '5x5de',
      '5x5dh',
      '8x8de',
      '8x8dh',
      '6x9dh',
      '7x4de',
      '10x10de',
      '12x10de',
      '12x10dh',
      '10x12de',
      '15x14de',
    ],
    colours: ({ paper, faint, ink, error, shade }) => [paper, faint, ink, ink, ink, error, paper, shade(0.12)],
    ruling: 1,
    originPx: (tile) => tile + 0.5,
    margins: allRound(0.35),
  },
} satisfies Samples;
