import type { Rgb } from '../../../lib/specimens/dice.ts';
import { type Samples, wander } from '../bench/sample-parts.ts';
import { neighboursOf, patchAt } from '../kit/index.ts';
import { type Flood, flooded, parseId, printId } from './rules.ts';

/** Only its hue tells a colour, so no theme changes them. */
const COLOURS: Rgb[] = [
  [255, 0, 0],
  [255, 255, 0],
  [0, 255, 0],
  [51, 76, 255],
  [255, 128, 0],
  [128, 0, 178],
  [128, 76, 76],
  [102, 204, 255],
  [178, 255, 178],
  [255, 153, 255],
];

const movesIn = (puzzle: Flood) =>
  patchAt(puzzle, puzzle.colours, 0)
    .flatMap((cell) => neighboursOf(puzzle, cell).map((next) => puzzle.colours[next]!))
    .filter((colour) => colour !== puzzle.colours[0])
    .map((colour): [string, () => Flood] => [`M${colour}`, () => flooded(puzzle, colour)]);

export default {
  ids: [
    '12x12:450540420153433000434143534045043524124301110030422515015224333202214344052011043255324323411520145043505201102413231152414212130152143351024242,20',
    '7x5:23032021013222230002221313123023022,9',
  ],
  hardest: ['16x16c6m0'],
  pictured: ['12x12c6m5', '16x16c6m2'],
  played(id, { share }, random) {
    // Late in a game, few cells can be told apart.
    const { moves, position } = wander(parseId(id), movesIn, { share: share * Math.sqrt(random.next()) }, random);
    // Nor does the grid show the limit.
    return { moves, start: id.replace(':', 'c10:'), id: printId({ ...position, limit: undefined }) };
  },
  look: {
    presets: [
      '12x12c6',
      '12x12c6',
      '12x12c6',
      '12x12c3',
      '12x12c4',
      '16x16c6',
      '20x20c4',
      '6x6c6',
      '9x12c5',
      '8x8c8',
      '7x6c10',
      '8x8c10',
    ],
    colours: ({ paper, bevel }) => [paper, [0, 0, 0], ...COLOURS, ...bevel(paper)],
    originPx: (tile) => Math.floor(tile / 2),
    tellsBlackFromWhite: true,
  },
} satisfies Samples;
