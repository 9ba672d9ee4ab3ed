import { onEdges, type Samples } from '../bench/sample-parts.ts';
import { innerEdgesOf, LINE, NO_LINE } from '../kit/index.ts';

/** A cell's sides are bits, clockwise from the top; those of notes are four higher. Both cells of an edge have it. */
function move(mark: string, x: number, y: number): string {
  const [column, row, shift] = [x >> 1, y >> 1, mark === LINE ? 0 : 4];
  return x % 2 === 0
    ? `F${column},${row},${8 << shift}F${column - 1},${row},${2 << shift}`
    : `F${column},${row},${1 << shift}F${column},${row - 1},${4 << shift}`;
}

export default {
  ids: [
    '5x5n5:d21c1a3d3c2',
    '8x6n6:i2d1b1b32c2221e3a212b12a3232',
    '10x8n8:b12b211d2b22a2b1a21b33220b21e2c0m122a2f22a1',
  ],
  hardest: ['15x12n10'],
  pictured: ['5x5n5', '8x6n6', '10x8n8'],
  night: { 2: 'ffffff', 3: 'bbbb00', 4: '444444' },
  play: { isFree: onEdges(innerEdgesOf), marks: () => LINE + NO_LINE, move },
  look: {
    presets: ['5x5n5', '5x5n5', '6x6n4', '8x6n6', '8x6n6', '6x8n6', '7x7n7', '10x8n8', '8x10n8', '10x10n5', '15x12n10'],
    colours: ({ paper, white, ink, paint, shade, error }) => [
      paper,
      white,
      ink,
      paint([200, 200, 0]),
      shade(0.1),
      error,
    ],
    originPx: (tile) => Math.floor(tile / 2) + Math.max(1, Math.floor((3 * tile) / 32)) / 2,
  },
} satisfies Samples;
