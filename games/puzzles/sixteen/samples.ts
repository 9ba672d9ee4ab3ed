import { allRound, type Samples } from '../bench/sample-parts.ts';

export default {
  ids: [
    '4x4:15,16,8,7,5,1,13,3,10,4,14,11,9,2,6,12',
    '4x3:11,12,6,4,3,1,9,5,2,8,10,7',
    '5x5m4:2,3,4,24,1,6,7,8,5,10,11,12,13,9,15,18,19,14,16,17,21,22,23,20,25',
  ],
  hardest: ['5x5'],
  pictured: ['4x4', '5x5'],
  night: { 1: 'ffffff', 2: '999999', 3: '333333' },
  look: {
    presets: ['3x3', '3x3m1', '4x3', '4x4', '4x4', '4x4m2', '5x4', '5x5', '5x5', '5x5m2', '3x5', '2x3', '6x6', '8x7'],
    colours: ({ paper, ink, bevel }) => [paper, ink, ...bevel(paper)],
    originPx: (tile) => tile,
    margins: allRound(0.8),
  },
} satisfies Samples;
