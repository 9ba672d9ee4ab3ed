// What Yixin-Board's analysis asks for, and how it is told.
import { Failure } from '../../../../contracts/messages/failure.ts';
import { emptyPoints, type Point, samePoint } from '../../rules/board.ts';
import { printCoordinates } from '../../rules/formats/gomocup.ts';
import { parsePoint } from '../../rules/formats/move-list.ts';
import { type Game, isLegal } from '../../rules/game.ts';
import type { Candidate } from '../../schemas/coach.ts';
import { rankMoves } from '../coach/candidates.ts';
import type { Purse } from '../coach/purse.ts';
import type { Engine } from '../engine.ts';
import { nearStones } from '../openings/balance.ts';

const SIFTED_PER_KEPT = 3;

/** The best `count` moves that are not blocked, the best first. */
export function bestAllowed(engine: Engine, purse: Purse, game: Game, count: number, blocked: Point[]): Candidate[] {
  const isOpen = (point: Point) => !blocked.some((each) => samePoint(each, point));
  const sensible = engine.glance(game).moves.map(({ point }) => point);
  const likely = sensible.filter((point) => isOpen(point) && isLegal(game, point));
  const points = likely.length > 0 ? likely : nearStones(game, emptyPoints(game).filter(isOpen));
  if (points.length === 0) throw new Failure('illegal-move', 'Every legal point is blocked; send YXBLOCKRESET.');
  const rank = (some: Point[], share: number) =>
    rankMoves(game, some, (next) => purse.think(next, share / some.length));
  const sifted = rank(points.slice(0, SIFTED_PER_KEPT * (count + 1)), 0.4).slice(0, count + 1);
  return rank(
    sifted.map(({ move }) => parsePoint(move)),
    purse.left,
  ).slice(0, count);
}

/** Yixin-Board writes these in its log, and marks the losing moves on its board. */
export const candidateLines = (candidates: Candidate[], size: number): string[] =>
  candidates.flatMap(({ move, score, depth, line, lossIn }, index) => [
    `MESSAGE (${index + 1}) depth ${depth} score ${score} line ${line.join(' ')}`,
    ...(lossIn ? [`MESSAGE REALTIME LOSE ${printCoordinates(parsePoint(move), size)}`] : []),
  ]);
