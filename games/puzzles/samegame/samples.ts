import type { Rgb } from '../../../lib/specimens/dice.ts';
import { type Samples, wander } from '../bench/sample-parts.ts';
import { cellsOf, centreOf, EMPTY, markAt, toRows } from '../kit/index.ts';
import { groupsOf, parseId, printId, type SameGame, SELECTED, without } from './rules.ts';

/** Only its hue tells a colour, so no theme changes them. */
const COLOURS: Rgb[] = [
  [0, 0, 255],
  [0, 128, 0],
  [255, 0, 0],
  [255, 255, 0],
  [255, 0, 255],
  [0, 255, 255],
  [128, 128, 255],
  [128, 255, 128],
  [255, 128, 128],
];

const movesIn = (puzzle: SameGame) =>
  groupsOf(puzzle).map((group): [string, () => SameGame] => [`M${group.join()}`, () => without(puzzle, group)]);

export default {
  ids: [
    '10x5c3s2:3,2,3,3,1,3,2,1,3,2,3,2,1,3,1,3,1,2,3,3,2,3,3,1,2,1,3,2,1,2,3,1,2,3,1,3,1,3,2,1,1,3,2,3,2,3,2,2,1,2',
    '5x5c3s2:2,1,2,1,2,2,1,1,2,2,3,2,3,1,3,3,1,3,2,1,2,2,1,2,3',
  ],
  hardest: ['20x15c4s2'],
  pictured: [],
  targetMs: { median: 1000, worst: 5000 },
  played(id, { share, pencilRate = 0 }, random) {
    const { moves, position } = wander(parseId(id), movesIn, { share }, random);
    const groups = groupsOf(position);
    const selected = (pencilRate > 0 && groups[Math.floor(random.next() * groups.length)]) || [];
    const marks = cellsOf(position).map((cell) => (selected.includes(cell) ? SELECTED : EMPTY));
    return {
      moves,
      id: printId(position),
      marks: toRows(marks, position.width),
    };
  },
  look: {
    presets: [
      '5x5c3s2',
      '5x5c3s2',
      '10x5c3s2',
      '10x5c3s2',
      '15x10c3s2',
      '15x10c4s2',
      '20x15c4s2',
      '5x10c4s2',
      '8x8c5s2r',
      '9x7c7s2r',
      '10x10c9s2r',
    ],
    colours: ({ paper, white, bevel }) => [paper, ...COLOURS, [0, 0, 0], white, ...bevel(paper)],
    originPx: (tile) => Math.floor(tile / 2) - 1,
    // A selected group is white but for the middle of each square.
    retouch(pen, { id, marks }) {
      const puzzle = parseId(id);
      pen.beginPath();
      for (const cell of cellsOf(puzzle).filter((one) => markAt(marks, one) === SELECTED)) {
        const [x, y] = centreOf(puzzle, cell);
        for (const side of [1, 0.47]) pen.rect(x - side / 2, y - side / 2, side, side);
      }
      pen.fillStyle = '#fff';
      pen.fill('evenodd');
    },
    tellsBlackFromWhite: true,
  },
} satisfies Samples;
