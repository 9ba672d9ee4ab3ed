import { type Budget, solverTask, type Think } from '../../../lib/work/think.ts';
import { isFullStrength } from '../rules/levels.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import { play } from '../rules/game.ts';
import { parseOpening, printAct } from '../rules/openings/notation.ts';
import { gameOf } from '../rules/position.ts';
import type { Analysis, MoveRequest } from '../schemas/messages.ts';
import { chooseInOpening, chooseMove } from '../subjects.ts';
import { analyse } from './analyse.ts';
import { coachTasks } from './coach/tasks.ts';
import { Engine } from './engine.ts';
import { decide } from './openings/choices.ts';

/** The thread's engine, whose table is the cache that pondering fills. */
let kept: Engine | undefined;
const engine = () => (kept ??= new Engine());

/** A player's clock has been running since the request came. */
function choose(request: MoveRequest, { receivedAt, dueAt }: Budget): Analysis {
  const began = performance.now() - (Date.now() - receivedAt);
  const budgetMs = Math.min(request.budgetMs, dueAt - receivedAt);
  return analyse(engine(), gameOf(request), { ...request, budgetMs, began });
}

export default {
  tasks: [
    solverTask(chooseMove, choose, {
      spendsAll: ({ level, maxNodes }) => isFullStrength(level) && maxNodes === undefined,
      pondering: {
        isWanted: ({ level }) => isFullStrength(level),
        // Searching the opponent's position spends the most on its likeliest replies.
        run(request, { move }, { forMs, isCancelled }) {
          const game = play(gameOf(request), parsePoint(move));
          if (game.outcome) return 0;
          return engine().think(game, { deadline: performance.now() + forMs, isCancelled }).nodes;
        },
      },
    }),
    solverTask(
      chooseInOpening,
      ({ opening, size, rule }, { budgetMs }) => ({
        acts: decide(engine(), parseOpening(opening, { size, rule }), { budgetMs }).map(printAct),
      }),
      { spendsAll: () => true },
    ),
    ...coachTasks(engine),
  ],
} satisfies Think;
