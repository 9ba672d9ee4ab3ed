import { onEdges, type Samples } from '../bench/sample-parts.ts';
import { edgesOf, EMPTY, type GridSize, LINE, NO_LINE } from '../kit/index.ts';
import { solve } from '../think/solve.ts';
import { parseId } from './rules.ts';
import { parseMarks, printMarks } from './tilings/tiling.ts';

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

const tilings: Samples = {
  // One of each tiling.
  ids: [
    '4x3t1:0_1a21a1a221a0a21b122221b',
    '4x4t2:c44a44b42a530',
    '4x3t3:a2a3a3a3a0b11a2a1c1a1a0c',
    '4x4t4:3e2422a22a133b03a0a',
    '3x3t5:a1a0a21a1d24a30b1d13b2a3a',
    '3x4t6:d434b11c5b0',
    '3x3t7:a2222a1b2d133b12133b1a0b203b1c3a222h3',
    '3x2t8:2330a04a3a3b42b3b4a3a',
    '3x3t9:b290b07cBa23a',
    '3x2t10:d0a5442a273e',
    '10x10t11:G-5303,1318,216_a23d1c32a3b3a3c1b221b23a12a1b202b23a3a2a3b1a13b',
    '10x10t12:G-4436,981,216_a2c03a32b223d33a223e1a203e2d2b3a3a1b30',
    '2x3t13:b1a0a303Ac32a221a3aA3a21b3a',
    '3x4t14:a1a2b4a2a1a25d22a2a3e230a0',
    '3x2t15:Ba22a1b00a2d',
  ],
  hardest: [],
  pictured: [],
  played(id, { share, noteRate = 0 }, random) {
    const solution = parseMarks(parseId(id).tiling!, solve({ game: 'loopy', id }, 20_000).solution);
    const marks = solution.map((mark) => {
      if (random.next() >= share) return EMPTY;
      return mark === EMPTY && random.next() < noteRate ? NO_LINE : mark;
    });
    const moves = marks.flatMap((mark, edge) => (mark === EMPTY ? [] : [edge + (mark === LINE ? 'y' : 'n')]));
    return { moves, marks: printMarks(marks) };
  },
};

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
  variants: { tilings },
  look: {
    networks: 'basic',
    presets: ['7x7t0de', '7x7t0dn', '7x7t0dh', '5x5t0de', '4x6t0de', '10x10t0de', '10x7t0dn', '8x12t0de'],
    colours: ({ paper, ink, paint, error, shade }) => [paper, ink, paint([200, 200, 0]), ink, error, ink, shade(0.07)],
    ruling: 2,
  },
} satisfies Samples;
