import { shuffled } from '../../../lib/geometry/random.ts';
import { allRound, type Samples } from '../bench/sample-parts.ts';
import { cellsOf, EMPTY } from '../kit/index.ts';
import { exitOf, fire } from './lasers.ts';
import { BALL, CLEAR, FOUND, LOCKED, LOCKED_BALL, MISTAKE, parseId, printScreen, screenOf } from './rules.ts';

export default {
  ids: ['w8h8m5M5:7a0860ac6a49716343187b70', 'w3h3m1M1:38727296'],
  hardest: ['w10h10m4M10'],
  pictured: [],
  night: { 1: '6a6a6a', 2: '959595', 3: 'ffffff', 5: 'ffffff', 6: 'aaaaaa', 7: 'bfbfbf' },
  played(id, { share: asked, mistakeRate = 0, noteRate = 0, isNight }, random) {
    if (asked === 0 && random.next() < 0.3) return { moves: [] };
    // An early box shows next to nothing to learn from.
    const share = Math.min(1, 1.2 * Math.sqrt(asked || random.next() / 1.2));
    const game = parseId(id);
    const [secret, [least, most], { lasers }, moves] = [game.secret!, game.balls!, screenOf(game), [] as string[]];
    for (const laser of shuffled([...lasers.keys()], random).slice(0, 1.6 * share * lasers.length))
      if (lasers[laser] === EMPTY && moves.push(`F${laser}`)) fire(game, secret, lasers, laser);
    const some = (move: string, odds: (cell: number) => number) => {
      const cells = cellsOf(game).filter((cell) => random.next() < odds(cell));
      moves.push(...cells.map((cell) => `${move}${(cell % game.width) + 1},${Math.floor(cell / game.width) + 1}`));
      return cells;
    };
    const balls = some('T', (cell) => (secret.includes(cell) ? 2 * share - 0.3 - 2 * mistakeRate : mistakeRate / 4));
    const locked = some('LB', () => (noteRate < 1 ? noteRate / 2 : 0));
    const exitsWith = (some: number[]) => lasers.map((_, laser) => exitOf(game, laser, (cell) => some.includes(cell)));
    // The app takes any balls that give the same lasers for the true ones. Black balls do not show on night's black.
    const isOpened = share === 1 && !isNight && random.next() < 0.7;
    const truth = String(exitsWith(balls)) === String(exitsWith(secret)) ? balls : secret;
    const isAllowed = balls.length >= least && balls.length <= most;
    const cells = cellsOf(game).map((cell) => {
      const [isMarked, isTrue] = [balls.includes(cell), (isAllowed ? truth : secret).includes(cell)];
      if (isOpened) return isMarked !== isTrue ? MISTAKE : isTrue ? FOUND : CLEAR;
      return (locked.includes(cell) ? [LOCKED, LOCKED_BALL] : [EMPTY, BALL])[Number(isMarked)]!;
    });
    if (isOpened) moves.push('S');
    return { moves, marks: printScreen(game, { cells, lasers, hasButton: isAllowed && !isOpened }) };
  },
  look: {
    presets: 'w5h5m3M3 w8h8m5M5 w8h8m5M5 w8h8m3M6 w10h10m5M5 w10h10m4M10 w6h9m2M8 w12h7m3M9 w4h4m1M4'.split(' '),
    colours({ isDark, paper, ink, shade, bevel, paint, error }) {
      const [ball, green] = [isDark ? shade(0.9) : ink, paint([0, 255, 0])];
      return [paper, shade(0.5), shade(0.3), ink, green, ...bevel(paper), shade(0.12), ball, error, green];
    },
    originPx: (tile) => tile + Math.floor(tile / 2),
    margins: allRound(1.1),
    tellsBlackFromWhite: true,
  },
} satisfies Samples;
