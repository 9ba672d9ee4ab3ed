import { type Samples, unclued } from '../bench/sample-parts.ts';
import { highestDigit, parseId } from './rules.ts';

export default {
  ids: [
    '9x7:b5a77d85a7b6b2e4d7a7a4a5b52e7778b7h82',
    '13x9:46f5b2b44555a4d9d5522a75a9a22a1d449b73a4a44a4d7a6a6a5a6a2b766g2b5b9a5a7a634b5c532d',
  ],
  hardest: ['17x13'],
  pictured: ['9x7', '13x9'],
  night: { 1: 'ffffff', 2: '555555', 3: '222222', 4: '800000' },
  play: {
    isFree: unclued((id) => parseId(id).clues, null),
    marks: (size) => '123456789'.slice(0, highestDigit(size)),
    move: (mark, x, y, { width }) => `${y * width + x}_${mark}`,
  },
  look: {
    presets: ['9x7', '9x7', '7x9', '7x6', '5x5', '7x7', '9x9', '13x9', '13x9', '9x13', '17x13', '13x17'],
    colours: ({ paper, ink, shade, wash, entry }) => [paper, ink, shade(0.3), shade(0.1), wash([255, 185, 185]), entry],
    hasKeypad: true,
  },
} satisfies Samples;
