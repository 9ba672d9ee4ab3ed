import { shuffled } from '../../../lib/geometry/random.ts';
import type { Rgb } from '../../../lib/specimens/dice.ts';
import type { Samples } from '../bench/sample-parts.ts';
import { EMPTY, range } from '../kit/index.ts';
import { originOf, pitchOf } from './layout.ts';
import { COLOURS, hintsFor, LIT, parseId, printRows, rowsOf } from './rules.ts';

// prettier-ignore
const PEG_COLOURS: Rgb[] = [
  [255, 0, 0], [255, 255, 0], [0, 255, 0], [51, 77, 255], [255, 128, 0],
  [128, 0, 179], [128, 77, 77], [102, 204, 255], [179, 255, 179], [255, 153, 255],
];

const numbered = (pegs: string) => [...pegs].map((peg) => COLOURS.indexOf(peg) + 1).join();

export default {
  ids: ['c6p4g10Bm:cae4b22d', 'c8p5g12Bm:043444067c'],
  hardest: ['c8p5g12Bm'],
  pictured: [],
  night: { 1: '888888', 5: '666666' },
  played(id, { share: asked, mistakeRate = 0 }, random) {
    if (asked === 0 && random.next() < 0.3) return { moves: [] };
    // A fresh game shows no peg and no hint to learn from, and a finished one's code looks like one more row.
    const share = random.next() < 0.25 ? 1 : asked || random.next();
    const game = parseId(id);
    const [secret, rows, moves] = [game.secret!, rowsOf(game), [] as string[]];
    const anyPegs = (like: number) =>
      shuffled([...secret], { ...random, next: random.next() < 0.5 ? random.next : () => 0 })
        .map((peg) => (random.next() < like ? peg : COLOURS[Math.floor(random.next() * game.colours)]))
        .join('');
    const isLost = share === 1 && mistakeRate > 0;
    const count = isLost ? game.height : Math.floor((share < 1 ? share : random.between(0.5, 1)) * game.height);
    for (const y of range(count)) {
      const pegs = share === 1 && !isLost && y === count - 1 ? secret : anyPegs(0.8 * random.next());
      rows[y] = { pegs, hints: hintsFor(pegs, secret) };
      moves.push(`G${numbered(pegs)}`);
      if (pegs === secret || y === game.height - 1) return { moves, marks: printRows(rows) };
    }
    const filled = random.between(0, 2);
    const pegs = anyPegs(0).replace(/./g, (peg) => (random.next() < filled ? peg : EMPTY));
    rows[count] = { pegs, hints: (pegs.includes(EMPTY) ? EMPTY : LIT).repeat(game.width), isDue: true };
    return { moves, ui: numbered(pegs), marks: printRows(rows) };
  },
  look: {
    presets: 'c6p4g10 c6p4g10 c6p4g10 c8p5g12 c8p5g12 c8p5g12 c10p6g12 c10p4g9 c4p3g6 c9p5g8'.split(' '),
    // Nothing but its colour tells a peg, so every theme keeps those.
    colours({ isDark, paper, ink, shade }) {
      const [frame, empty] = [isDark ? shade(0.55) : ink, shade(isDark ? 0.4 : 0.33)];
      return [paper, frame, ink, [128, 255, 255], [255, 128, 128], empty, ...PEG_COLOURS];
    },
    pitchPx: pitchOf,
    originPx: (tile, id) => originOf(parseId(id), tile),
    margins: ({ width }) => ({ left: 1.9, top: 0, right: 0.2 + 0.41 * Math.ceil(width / 2), bottom: 1.2 }),
    hasSmallPrint: true,
    tellsBlackFromWhite: true,
  },
} satisfies Samples;
