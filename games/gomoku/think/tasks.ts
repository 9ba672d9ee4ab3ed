import { parsePoint } from '../rules/formats/move-list.ts';
import { play } from '../rules/game.ts';
import { gameOf } from '../rules/position.ts';
import type { Analysis, MoveRequest } from '../schemas/messages.ts';
import { analyse } from './analyse.ts';
import { Engine } from './engine.ts';

/** Times cross between threads as wall time, because each thread's `performance.now()` has its own zero. */
export interface Choose {
  request: MoveRequest;
  receivedAt: number;
}

export interface Ponder {
  request: MoveRequest;
  /** The move that was chosen. */
  move: string;
  forMs: number;
  /** Its one number turns 1 when the thread is wanted. */
  stop: Int32Array;
}

/** The thread's engine, whose table is the cache that pondering fills. */
let engine: Engine | undefined;

export function choose({ request, receivedAt }: Choose): Analysis {
  const began = performance.now() - (Date.now() - receivedAt);
  return analyse((engine ??= new Engine()), gameOf(request), { ...request, began });
}

/** Searching the opponent's position spends the most on its likeliest replies. Returns the nodes that it saw. */
export function ponder({ request, move, forMs, stop }: Ponder): number {
  const game = play(gameOf(request), parsePoint(move));
  if (game.outcome) return 0;
  const isCancelled = () => Atomics.load(stop, 0) !== 0;
  return (engine ??= new Engine()).think(game, { deadline: performance.now() + forMs, isCancelled }).nodes;
}
