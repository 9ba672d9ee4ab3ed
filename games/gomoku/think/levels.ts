import { emptyPoints, type Point } from '../rules/board.ts';
import { type Game, isLegal, makesFive, setUp } from '../rules/game.ts';
import { type Level, nameOf, type Rung, RUNGS } from '../rules/levels.ts';
import { SCORE_SCALE } from '../show/commentary.ts';
import { rungToMatch } from './adapting.ts';
import type { Engine, Limits, Thought } from './engine.ts';

/** The ways in which people fall short. */
export interface Style {
  /** The chance of going on with its own plan, as if the opponent's last stone were not there. */
  inattention: number;
  /** The chance of playing what looks good, without reading ahead. */
  haste: number;
  /** The higher this is, the less it then tells good from fair. */
  temperature: number;
  /** Otherwise it reads this many positions ahead, and misjudges each by up to `error`. */
  nodes: number;
  error: number;
}

/** Tuned for even steps: change a row only with `scripts/gomoku levels` behind it. */
export const STYLES: Record<Exclude<Rung, 'full'>, Style> = {
  beginner: { inattention: 0.5, haste: 1, temperature: 2, nodes: 30, error: 400 },
  novice: { inattention: 0.24, haste: 1, temperature: 1.45, nodes: 30, error: 400 },
  learner: { inattention: 0.13, haste: 0.83, temperature: 1.1, nodes: 45, error: 400 },
  casual: { inattention: 0.08, haste: 0.55, temperature: 0.85, nodes: 80, error: 360 },
  keen: { inattention: 0.033, haste: 0.2, temperature: 0.67, nodes: 200, error: 285 },
  club: { inattention: 0.014, haste: 0.08, temperature: 0.57, nodes: 380, error: 230 },
  strong: { inattention: 0.006, haste: 0.04, temperature: 0.5, nodes: 620, error: 195 },
  expert: { inattention: 0, haste: 0, temperature: 0.5, nodes: 1300, error: 145 },
  master: { inattention: 0, haste: 0, temperature: 0.5, nodes: 3300, error: 95 },
  champion: { inattention: 0, haste: 0, temperature: 0.5, nodes: 11_000, error: 50 },
};

/** At every level it takes a five, and otherwise blocks one if it may. `random` gives numbers from 0 up to 1. */
export function thinkAtLevel(engine: Engine, game: Game, level: Level, limits: Limits, random = Math.random): Thought {
  const name = nameOf(level);
  const rung = name === 'adaptive' ? RUNGS[rungToMatch(engine, game, limits)]! : name;
  if (rung === 'full') return engine.think(game, limits);
  const style = STYLES[rung];
  if (random() < style.inattention && !hasFiveToMake(game)) {
    const remembered = setUp(game.stones.slice(0, -1), game.toMove, game);
    const { move } = thinkInStyle(engine, remembered.outcome ? game : remembered, style, limits, random);
    // What it worked out holds for another position, so it claims nothing.
    if (isLegal(game, move)) return unread(move, engine.glance(game).score);
  }
  return thinkInStyle(engine, game, style, limits, random);
}

/** Picks among ranked moves, the best first, as often as the network expects each when the temperature is 1. */
export function pickByInstinct(moves: { point: Point; rank: number }[], temperature: number, random: () => number) {
  const odds = moves.map(({ rank }) => Math.exp((rank - moves[0]!.rank) / (SCORE_SCALE * temperature)));
  let draw = random() * odds.reduce((sum, odd) => sum + odd);
  return (moves.find((_, index) => (draw -= odds[index]!) < 0) ?? moves[0]!).point;
}

const hasFiveToMake = (game: Game) =>
  emptyPoints(game).some((point) => makesFive(game, point, 'black') || makesFive(game, point, 'white'));

const unread = (move: Point, score: number): Thought => ({
  move,
  score,
  depth: 0,
  nodes: 0,
  line: [move],
  winIn: null,
  lossIn: null,
});

function thinkInStyle(engine: Engine, game: Game, style: Style, limits: Limits, random: () => number): Thought {
  const { haste, temperature, nodes, error } = style;
  if (haste === 1 || random() < haste) {
    const { moves, score } = engine.glance(game);
    return unread(pickByInstinct(moves, temperature, random), score);
  }
  return engine.think(game, {
    ...limits,
    maxNodes: Math.min(nodes, limits.maxNodes ?? Infinity),
    misjudge: { by: error, seed: Math.floor(random() * 2 ** 31) },
  });
}
