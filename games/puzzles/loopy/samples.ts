import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { onEdges, type Samples } from '../bench/sample-parts.ts';
import { edgesOf, LINE, NO_LINE } from '../rules/edges.ts';

/** The app numbers edges as it first meets them, going clockwise from the top round each cell in turn. */
function inAppOrder({ width, height }: GridSize): string[] {
  const edges = new Set<string>();
  for (let y = 1; y < 2 * height; y += 2) {
    for (let x = 1; x < 2 * width; x += 2) {
      for (const edge of [`${x},${y - 1}`, `${x + 1},${y}`, `${x},${y + 1}`, `${x - 1},${y}`]) edges.add(edge);
    }
  }
  return [...edges];
}

export default {
  ids: ['7x7t0:3a3b11a1b3c32d2a1b123c21c33b3222d', '4x6t0:a201a3f1a12b2b2a3'],
  hardest: ['10x10t0dh'],
  pictured: ['7x7t0de', '10x10t0de', '7x7t0dn'],
  quickest: '5x5t0de',
  night: { 1: 'ffffff', 2: '808000', 5: 'ffffff', 6: '666666' },
  play: {
    isFree: onEdges(edgesOf),
    marks: () => LINE + NO_LINE,
    move: (mark, x, y, size) => inAppOrder(size).indexOf([x, y].join()) + (mark === LINE ? 'y' : 'n'),
  },
  look: {
    networks: 'basic',
    presets: ['7x7t0de', '7x7t0dn', '7x7t0dh', '5x5t0de', '4x6t0de', '10x10t0de', '10x7t0dn', '8x12t0de'],
    colours: ({ paper, ink, paint, error, shade }) => [paper, ink, paint([200, 200, 0]), ink, error, ink, shade(0.07)],
    ruling: 2,
  },
} satisfies Samples;
