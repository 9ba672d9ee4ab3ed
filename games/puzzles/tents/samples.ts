import { unclued, type Samples } from '../bench/sample-parts.ts';
import { parseId } from './rules.ts';

export default {
  ids: ['8x8:_ecb_ijeafb_i,1,2,2,1,2,2,1,1,2,2,1,1,1,2,1,2', '9x5:_fagcbicbc,1,1,1,0,2,0,1,1,2,2,1,3,1,2'],
  hardest: ['15x15dt'],
  pictured: ['8x8de', '10x10de', '15x15de'],
  night: { 1: 'ffffff' },
  play: {
    isFree: unclued((id) => parseId(id).trees, false),
    marks: () => 'Ax',
    move: (mark, x, y) => `${mark === 'A' ? 'T' : 'N'}${x},${y}`,
  },
} satisfies Samples;
