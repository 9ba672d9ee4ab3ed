import { shuffled } from '../../../lib/geometry/random.ts';
import type { Rgb } from '../../../lib/specimens/dice.ts';
import type { Samples } from '../bench/sample-parts.ts';
import { cellsOf, toRows } from '../kit/index.ts';
import { around, COVERED, FLAG, isOpen, open, parseId, screenOf } from './rules.ts';

// prettier-ignore
const DIGIT_COLOURS: Rgb[] = [
  [0, 0, 255], [0, 128, 0], [255, 0, 0], [0, 0, 128], [128, 0, 0], [0, 128, 128], [0, 0, 0], [128, 128, 128],
];

export default {
  ids: ['9x9:8,7,m44d7a8f55cfa4dcfc5698', '4x3:2,0,m5d9'],
  hardest: ['30x16n170'],
  pictured: [],
  // It plays a whole game, of many decisions.
  targetMs: { median: 100, worst: 1000 },
  night: { 1: '999999', 14: '888888', 16: '666666', 17: '222222' },
  played(id, { share, mistakeRate = 0, noteRate = 0 }, random) {
    const game = parseId(id);
    const { width, height, count } = game;
    const { isMine } = game.secret!;
    const unopened = `${width}x${height}:r${count},u,0`;
    if (share === 0) return random.next() < 0.3 ? { moves: [], start: unopened, id: unopened } : { moves: [] };
    const [shown, moves] = [screenOf(game), [] as string[]];
    const note = (move: string, cell: number) => moves.push(`${move}${cell % width},${Math.floor(cell / width)}`);
    const covered = () => shuffled(cellsOf(game), random).filter((cell) => shown[cell] === COVERED);
    const isByOpen = (cell: number) => around(game, cell).some((next) => isOpen(shown[next]!));
    const tap = (cell: number) => note('O', cell) && open(game, isMine, shown, cell);
    const safe = () => covered().filter((cell) => !isMine[cell]);
    for (let left = safe(), goal = left.length * (1 - share); left.length > goal; left = safe())
      tap(left.find(isByOpen) ?? left[0]!);
    for (const cell of covered().filter(isByOpen))
      if (random.next() < (isMine[cell] ? noteRate : mistakeRate) && note('F', cell)) shown[cell] = FLAG;
    const mine = covered().find((cell) => isMine[cell]);
    if (mine !== undefined && mistakeRate > 0 && random.next() < 0.6) tap(mine);
    return { moves, marks: toRows(shown, width) };
  },
  look: {
    // Crowded fields show the high numbers.
    presets: '9x9n10 9x9n10 9x9n35a 9x9n50a 6x6n8a 7x11n30a 12x8n60a 12x12n90a 16x16n40 16x16n99a 30x16n130a'.split(
      ' ',
    ),
    colours({ isDark, paper, ink, shade, paint, wash, bevel, error }) {
      const [lit] = bevel(paper);
      const [black, red] = [paint([0, 0, 0]), paint([255, 0, 0])];
      const numbers = [shade(isDark ? 0.65 : 0.05), ...DIGIT_COLOURS.map(paint)];
      return [
        paper,
        ...numbers,
        black,
        error,
        error,
        red,
        ink,
        ink,
        lit,
        shade(isDark ? 0.15 : 0.33),
        wash([255, 153, 153]),
      ];
    },
    originPx: (tile) => Math.floor(1.5 * tile) + 0.5,
  },
} satisfies Samples;
