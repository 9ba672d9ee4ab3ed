import { printPoint } from '../../rules/board.ts';
import { type Game, play } from '../../rules/game.ts';
import type { Proof } from '../../schemas/coach.ts';
import type { Limits, Thought } from '../engine.ts';

/** The engine's table holds most of a fresh proof, so these are seldom used up. */
const ATTACK_NODES = 400_000;
/** For choosing the shortest win and the longest defence, among moves whose result is known. */
const POLISHING_NODES = 1500;

/**
 * Plays a win that has just been proved out to its five. The line that a search leaves behind may break off, or
 * stray. Undefined if the engine cannot prove one of the steps again.
 */
export function proofOf(
  think: (game: Game, limits: Limits) => Thought,
  start: Game,
  first: Pick<Thought, 'move' | 'winIn'>,
): Proof | undefined {
  const line = [first.move];
  let game = play(start, first.move);
  while (!game.outcome) {
    let thought = think(game, { maxNodes: POLISHING_NODES });
    if (game.toMove === start.toMove) {
      if (!thought.winIn) thought = think(game, { maxNodes: ATTACK_NODES, inHaste: true });
      if (!thought.winIn) return undefined;
    }
    line.push(thought.move);
    game = play(game, thought.move);
  }
  if (game.outcome !== start.toMove) return undefined;
  return { winIn: Math.max(first.winIn!, line.length), line: line.map(printPoint) };
}
