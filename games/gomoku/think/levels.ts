import { emptyPoints, type Point } from '../rules/board.ts';
import { type Game, isLegal, makesFive, setUp } from '../rules/game.ts';
import { SCORE_SCALE } from '../show/commentary.ts';
import type { Engine, Limits, Thought } from './engine.ts';

interface Style {
  /** The chance of going on with its own plan, as if the opponent's last stone were not there. */
  inattention: number;
  /** It plays what looks good, without reading ahead; the higher this is, the less it tells good from fair. */
  temperature?: number;
  /** It reads ahead this far, and misjudges what it sees by up to `error`. */
  reading?: { maxDepth: number; maxNodes: number; error: number };
}

/** From level 1 up. The level after these has no weakness. */
const STYLES: Style[] = [
  { inattention: 0.5, temperature: 2 },
  { inattention: 0.15, temperature: 1.2 },
  { inattention: 0.04, reading: { maxDepth: 2, maxNodes: 300, error: 250 } },
  { inattention: 0, reading: { maxDepth: 6, maxNodes: 3000, error: 100 } },
];

/** At every level it takes a five, and otherwise blocks one if it may. `random` gives numbers from 0 up to 1. */
export function thinkAtLevel(engine: Engine, game: Game, level: number, limits: Limits, random = Math.random): Thought {
  const style = STYLES[level - 1];
  if (!style) return engine.think(game, limits);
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
  const { reading, temperature = 1 } = style;
  if (!reading) {
    const { moves, score } = engine.glance(game);
    return unread(pickByInstinct(moves, temperature, random), score);
  }
  return engine.think(game, {
    ...limits,
    maxDepth: Math.min(reading.maxDepth, limits.maxDepth ?? Infinity),
    maxNodes: Math.min(reading.maxNodes, limits.maxNodes ?? Infinity),
    misjudge: { by: reading.error, seed: Math.floor(random() * 2 ** 31) },
  });
}
