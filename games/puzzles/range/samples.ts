import { type Samples, unclued } from '../bench/sample-parts.ts';
import { parseId } from './rules.ts';

export default {
  ids: ['9x6:a14b10a9b10f3t8f4b7a7b4a', '6x9:13_9g6f4g8d6g6f8g2_4'],
  hardest: ['16x11'],
  pictured: ['9x6', '8x12', '9x13'],
  night: { 1: 'ffffff' },
  play: {
    isFree: unclued((id) => parseId(id).clues, null),
    marks: () => 'Bx',
    move: (mark, x, y) => `${mark === 'B' ? 'B' : 'W'},${y},${x}`,
  },
  look: {
    networks: 'basic',
    presets: ['9x6', '6x9', '5x5', '7x7', '8x12', '12x8', '13x9', '9x13', '10x10', '16x11'],
    colours: ({ paper, ink, error }) => [paper, ink, error],
  },
} satisfies Samples;
