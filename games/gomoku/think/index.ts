import { type Budget, solverTask, type Think } from '../../../lib/work/think.ts';
import { STRONGEST_LEVEL } from '../rules/board.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import { play } from '../rules/game.ts';
import { gameOf } from '../rules/position.ts';
import type { Analysis, MoveRequest } from '../schemas/messages.ts';
import { chooseMove } from '../subjects.ts';
import { analyse } from './analyse.ts';
import { Engine } from './engine.ts';

/** The thread's engine, whose table is the cache that pondering fills. */
let engine: Engine | undefined;

/** A player's clock has been running since the request came. */
function choose(request: MoveRequest, { receivedAt, dueAt }: Budget): Analysis {
  const began = performance.now() - (Date.now() - receivedAt);
  const budgetMs = Math.min(request.budgetMs, dueAt - receivedAt);
  return analyse((engine ??= new Engine()), gameOf(request), { ...request, budgetMs, began });
}

export default {
  tasks: [
    solverTask(chooseMove, choose, {
      spendsAll: ({ level, maxNodes }) => level === STRONGEST_LEVEL && maxNodes === undefined,
      pondering: {
        isWanted: ({ level }) => level === STRONGEST_LEVEL,
        // Searching the opponent's position spends the most on its likeliest replies.
        run(request, { move }, { forMs, isCancelled }) {
          const game = play(gameOf(request), parsePoint(move));
          if (game.outcome) return 0;
          return (engine ??= new Engine()).think(game, { deadline: performance.now() + forMs, isCancelled }).nodes;
        },
      },
    }),
  ],
} satisfies Think;
