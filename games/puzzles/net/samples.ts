import { allRound, type Samples, savedPlace } from '../bench/sample-parts.ts';
import { EMPTY, toRows, turned } from '../kit/index.ts';
import { LOCKED, parseId, printId } from './rules.ts';
import solver from './think.ts';

export default {
  ids: [
    '5x5:142763de6a4ed22cded412654',
    '6x6w:8hb1971v2vchc1bce977ev67dc7va1h6v4554251h14h6ah',
    '7x5w:4bd4e9c557e611895e6e89317b84a918a47',
    '6x5:84he4h635v3dd7v4hch9vh1h7391d5dcva2ea221',
  ],
  hardest: ['13x11w'],
  pictured: ['5x5', '7x7w', '9x9b0.2'],
  night: { 1: '555555', 2: '777777', 3: '888888', 4: '3636b3' },
  played(id, { share, mistakeRate = 0, noteRate = 0 }, random) {
    const puzzle = parseId(id);
    const wanted = solver.solve({ game: 'net', id }, () => {}).solution.join('');
    const moves: string[] = [];
    const marks = puzzle.tiles.map((_, cell) => {
      if (random.next() >= share) return EMPTY;
      const at = savedPlace(puzzle, cell);
      while (puzzle.tiles[cell]!.toString(16) !== wanted[cell] && random.next() >= mistakeRate) {
        puzzle.tiles[cell] = turned(puzzle.tiles[cell]!, 1);
        moves.push(`A${at}`);
      }
      if (random.next() >= 0.8 * noteRate) return EMPTY;
      moves.push(`L${at}`);
      return LOCKED;
    });
    return { moves, id: printId(puzzle), marks: toRows(marks, puzzle.width) };
  },
  look: {
    presets: [
      '5x5',
      '5x5w',
      '7x7',
      '7x7w',
      '4x6b0.3',
      '9x9',
      '9x9wb0.2',
      '7x7b1',
      '6x8wb0.6',
      '11x11b0.1',
      '13x11',
      '11x13w',
    ],
    colours: ({ paper, shade, ink, paint, isDark }) => [
      paper,
      shade(0.25),
      shade(0.5),
      isDark ? shade(0.6) : ink,
      paint([0, 0, 255]),
      paint([0, 255, 255]),
      paint([255, 0, 0]),
      paint([255, 0, 0]),
    ],
    // Its lines grow by a pixel for each 48 of a tile.
    originPx: (tile) => 16 + Math.ceil(tile / 48) / 2,
    margins: allRound(0.06),
  },
} satisfies Samples;
