import { type Samples, unclued } from '../bench/sample-parts.ts';
import { parseId } from './rules.ts';

export default {
  ids: ['7x7:a2i0a1aBh2h0a2a2i1a', '10x7:dBd10c3g2d0f20f2dBg0c0BdBd'],
  hardest: ['14x14b20s2d2'],
  pictured: ['7x7b20s4d1', '10x10b20s2d0', '14x14b20s2d0'],
  quickest: '7x7b20s4d1',
  night: { 2: '666666' },
  play: {
    isFree: unclued((id) => parseId(id).clues, null),
    marks: () => 'Lx',
    move: (mark, x, y) => `${mark === 'L' ? 'L' : 'I'}${x},${y}`,
  },
  look: {
    networks: 'basic',
    presets: [
      '7x7b20s4d0',
      '7x7b20s4d1',
      '7x7b30s0d0',
      '5x5b20s0d0',
      '10x10b20s2d0',
      '10x10b35s1d0',
      '14x14b20s2d0',
      '10x7b20s2d0',
      '8x12b25s0d0',
      '18x18b25s2d0',
    ],
    colours: ({ paper, faint, black, white, wash, error }) => [paper, faint, black, white, wash([255, 255, 0]), error],
    ruling: 1,
  },
} satisfies Samples;
