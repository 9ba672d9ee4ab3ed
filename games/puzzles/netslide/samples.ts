import { allRound, type Samples } from '../bench/sample-parts.ts';

export default {
  ids: ['4x4:8v6v3ah3vb8vh447hd4h98v6b', '4x3w:68h7515hevch21h5h9', '3x3:8413e8769'],
  hardest: ['5x5b1', '5x5', '5x5w'],
  pictured: ['4x4b1', '5x5w'],
  night: { 3: '888888', 4: '3636b3' },
  look: {
    // Few shuffles leave most of it lit, as near the end of a game.
    presets:
      '3x3b1 3x3m1 3x3w 4x4b1 4x4b1m1 4x4 4x4m2 4x4w 5x5b1 5x5b1m2 5x5 5x5m1 5x5w 5x5wm1 6x4wb0.5 4x6b0.4m3 7x7wb0.3m2'.split(
        ' ',
      ),
    colours: ({ paper, shade, line, paint, error }) => [
      paper,
      shade(0.25),
      shade(0.5),
      line,
      paint([0, 0, 255]),
      paint([0, 255, 255]),
      error,
      shade(0.2),
      line,
    ],
    originPx: (tile) => tile + 0.5,
    margins: allRound(0.8),
  },
} satisfies Samples;
