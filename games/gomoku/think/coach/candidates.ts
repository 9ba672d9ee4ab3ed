// The best few moves of a position, each from a search of its own.
import { type Point, printPoint, samePoint } from '../../rules/board.ts';
import { parsePoint } from '../../rules/formats/move-list.ts';
import { type Game, play } from '../../rules/game.ts';
import type { Candidate, Candidates } from '../../schemas/coach.ts';
import type { Engine, Thought } from '../engine.ts';
import { type Allowance, Purse } from './purse.ts';

/** The score of a five, from which each ply before it takes one. */
const WIN = 30_000;
/** Of the allowance: for the whole position, and for sifting the moves that look good. The rest goes to the best. */
const [WHOLE_SHARE, SIFTING_SHARE] = [0.3, 0.2];
const SIFTED_PER_KEPT = 3;

function candidateAt(game: Game, point: Point, think: (game: Game) => Thought): Candidate {
  const [move, next] = [printPoint(point), play(game, point)];
  if (next.outcome) {
    const wins = next.outcome !== 'draw';
    return { move, line: [move], depth: 1, score: wins ? WIN - 1 : 0, winIn: wins ? 1 : null, lossIn: null };
  }
  const reply = think(next);
  const [winIn, lossIn] = [reply.lossIn && reply.lossIn + 1, reply.winIn && reply.winIn + 1];
  const score = winIn ? WIN - winIn : lossIn ? lossIn - WIN : 0 - reply.score;
  return { move, line: [move, ...reply.line.map(printPoint)], depth: reply.depth + 1, score, winIn, lossIn };
}

/** The best first. */
export const rankMoves = (game: Game, points: Point[], think: (game: Game) => Thought): Candidate[] =>
  points.map((point) => candidateAt(game, point, think)).sort((a, b) => b.score - a.score);

export function bestMoves(engine: Engine, game: Game, count: number, allowance: Allowance): Candidates {
  const purse = new Purse(engine, allowance);
  const { nodes: _, ...whole } = purse.think(game, count === 1 ? 1 : WHOLE_SHARE);
  const choice = { ...whole, move: printPoint(whole.move), line: whole.line.map(printPoint) };
  if (count === 1) return { candidates: [choice], nodes: purse.nodes };

  const rank = (points: Point[], share: number) =>
    rankMoves(game, points, (next) => purse.think(next, share / points.length));
  const likely = engine
    .glance(game)
    .moves.map(({ point }) => point)
    .filter((point) => !samePoint(point, whole.move));
  const others = rank(likely.slice(0, SIFTED_PER_KEPT * count), SIFTING_SHARE).slice(0, count - 1);
  const points = others.map(({ move }) => parsePoint(move));
  // A win that is proved needs no second opinion, which might fail to find it again.
  const candidates = whole.winIn
    ? [choice, ...rank(points, purse.left)].sort((a, b) => b.score - a.score)
    : rank([whole.move, ...points], purse.left);
  return { candidates, nodes: purse.nodes };
}
