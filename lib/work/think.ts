// A game's facet `think`, which the solver loads.
import type { z } from 'zod';
import type { Call } from '../../contracts/messages/contract.ts';

export interface Think {
  /** One for each of the game's subjects under `tablehand.rpc.solver.`. */
  tasks: SolverTask[];
}

/** Moments are those of `Date.now()`, because each thread's `performance.now()` has its own zero. */
export interface Budget {
  /** The request's `budgetMs`, if it has one, cut to what the wait has left of the caller's deadline. */
  budgetMs: number;
  receivedAt: number;
  /** A later reply might not reach the caller in time. */
  dueAt: number;
}

export interface SolverTask<Request = unknown, Reply = unknown> {
  contract: Call;
  /** Runs in a worker thread, which is ended if the caller gives up. */
  run(request: Request, budget: Budget): Reply | Promise<Reply>;
  /** Whether it will take its whole budget, so that those who queue behind it can be told how long they would wait. */
  spendsAll?(request: Request): boolean;
  /** Thinking on in the same thread after the reply, while nothing else is asked and a core is free. */
  pondering?: {
    isWanted(request: Request): boolean;
    /** Returns how many positions it saw. */
    run(request: Request, reply: Reply, limits: { forMs: number; isCancelled: () => boolean }): number;
  };
}

type TaskFor<C extends Call> = SolverTask<z.output<C['request']>, z.input<C['reply']>>;

export const solverTask = <C extends Call>(
  contract: C,
  run: TaskFor<C>['run'],
  habits: Pick<TaskFor<C>, 'spendsAll' | 'pondering'> = {},
): SolverTask => ({ contract, run, ...habits });
