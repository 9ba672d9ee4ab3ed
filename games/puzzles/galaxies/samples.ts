import { onEdges, type Samples } from '../bench/sample-parts.ts';
import { innerEdgesOf } from '../kit/index.ts';

export default {
  ids: ['7x7:gzpfzqeqqfrh', '9x5:cmbhxxmnnku'],
  hardest: ['15x15dn', '7x7du'],
  pictured: ['7x7dn', '10x10dn', '7x7dn'],
  hasNoTop: true,
  night: { 1: 'bbbbbb', 6: 'ffffff' },
  // A line may not touch a dot, so here no mistakes are made.
  play: { isFree: onEdges(innerEdgesOf), marks: () => '', move: (_, x, y) => `E${x},${y}` },
  look: {
    networks: 'basic',
    presets: ['7x7dn', '7x7dn', '5x5dn', '10x10dn', '10x10dn', '9x5dn', '6x9dn', '8x11dn', '12x12dn', '15x15dn'],
    colours: ({ paper, white, black, faint, ink, shade, isDark }) => [
      paper,
      isDark ? shade(0.45) : white,
      black,
      white,
      black,
      faint,
      ink,
    ],
    ruling: 5,
    originPx: (tile) => tile + 0.5,
  },
} satisfies Samples;
