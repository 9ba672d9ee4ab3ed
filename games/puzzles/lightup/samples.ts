import { unclued, type Samples } from '../bench/sample-parts.ts';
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
} satisfies Samples;
