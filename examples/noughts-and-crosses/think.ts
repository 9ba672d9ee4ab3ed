// The game is small enough to be searched to its end.
import { Failure } from 'tablehand';
import { solverTask, type Think } from 'tablehand/think';
import { chooseCell } from './index.ts';
import { type Cells, emptyCells, outcomeOf, toMove, withMark } from './rules.ts';

const known = new Map<Cells, number>();

/** What a move is worth to the one who makes it. A win counts for more, the sooner it comes. */
function worth(before: Cells, cell: number): number {
  const cells = withMark(before, cell, toMove(before));
  const outcome = outcomeOf(cells);
  if (outcome) return outcome === 'drawn' ? 0 : 1 + emptyCells(cells).length;
  if (!known.has(cells)) known.set(cells, -Math.max(...emptyCells(cells).map((reply) => worth(cells, reply))));
  return known.get(cells)!;
}

export default {
  tasks: [
    solverTask(chooseCell, ({ cells }) => {
      if (outcomeOf(cells)) throw new Failure('game-over', 'The game is over.');
      return { cell: emptyCells(cells).sort((a, b) => worth(cells, b) - worth(cells, a))[0]! };
    }),
  ],
} satisfies Think;
