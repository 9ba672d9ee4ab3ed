import { type Samples, unclued } from '../bench/sample-parts.ts';
import { parseId } from './rules.ts';

export default {
  ids: ['8x8:_ecb_ijeafb_i,1,2,2,1,2,2,1,1,2,2,1,1,1,2,1,2', '9x5:_fagcbicbc,1,1,1,0,2,0,1,1,2,2,1,3,1,2'],
  hardest: ['15x15dt'],
  pictured: ['8x8de', '10x10de', '15x15de'],
  night: { 1: 'ffffff' },
  play: {
    isFree: unclued((id) => parseId(id).clues, null),
    marks: () => 'Ax',
    move: (mark, x, y) => `${mark === 'A' ? 'T' : 'N'}${x},${y}`,
  },
  look: {
    networks: 'basic',
    presets: ['8x8de', '8x8dt', '5x5de', '6x6de', '9x5de', '7x11de', '10x10de', '12x12de', '15x15de', '20x14de'],
    colours: ({ paper, ink, wash, paint, error }) => [
      paper,
      ink,
      wash([178, 255, 128]),
      paint([153, 102, 0]),
      paint([0, 178, 0]),
      paint([204, 178, 0]),
      error,
    ],
    raised: {
      by: 0.16,
      boxes(id) {
        const { width, height } = parseId(id);
        return [{ left: 0, top: height + 0.2, right: width, bottom: height + 1.1 }];
      },
    },
    margins: () => ({ left: 0, top: 0, right: 1.1, bottom: 1.1 }),
  },
} satisfies Samples;
