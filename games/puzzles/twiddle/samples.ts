import { mixed } from '../../../lib/specimens/colours.ts';
import type { Samples } from '../bench/sample-parts.ts';

export default {
  ids: [
    '3x3n2o:7d6u2l1r4l3l8r5r9d',
    '4x4n3:11,5,16,10,13,6,4,9,3,2,8,7,12,1,15,14',
    '3x3n2r:3,2,1,1,2,1,3,2,3',
    '4x3n2:4,12,1,7,3,6,10,2,5,9,11,8',
  ],
  hardest: ['4x4n2o', '5x5n3', '6x6n4'],
  pictured: ['3x3n2', '4x4n2o', '5x5n3'],
  night: { 1: 'ffffff' },
  look: {
    presets:
      '3x3n2r 3x3n2 3x3n2m1 3x3n2o 3x3n2o 4x4n2 4x4n2o 4x4n2o 4x4n2om3 4x4n3 4x3n2 5x4n2o 5x5n3 6x6n4 6x6n4m1'.split(
        ' ',
      ),
    colours({ paper, ink, bevel }) {
      const [lit, shaded] = bevel(paper);
      return [paper, ink, lit, mixed(paper, lit, 0.5), shaded, mixed(paper, ink, 0.12)];
    },
    originPx: (tile) => Math.floor(tile / 2),
  },
} satisfies Samples;
