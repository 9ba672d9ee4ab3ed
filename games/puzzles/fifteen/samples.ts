import type { Samples } from '../bench/sample-parts.ts';

export default {
  ids: ['4x4:15,8,7,5,1,13,3,10,4,14,11,9,2,12,0,6', '3x2:5,1,4,2,0,3'],
  hardest: ['4x4'],
  pictured: ['4x4', '3x3', '5x5'],
  quickest: '3x3',
  tapsTurn: 4,
  // It spends time on a shorter answer.
  targetMs: { median: 5000, worst: 5000 },
  night: { 1: 'ffffff' },
  look: {
    networks: 'basic',
    presets: [
      '4x4',
      '4x4',
      '4x4',
      '3x3',
      '3x3',
      '5x5',
      '3x2',
      '2x3',
      '4x3',
      '3x5',
      '5x4',
      '6x6',
      '7x5',
      '8x8',
      '10x10',
      '12x9',
    ],
    colours: ({ paper, ink, bevel }) => [paper, ink, ...bevel(paper)],
    originPx: (tile) => Math.floor(tile / 2),
  },
} satisfies Samples;
