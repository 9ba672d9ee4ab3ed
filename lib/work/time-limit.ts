import { Failure, isFailure } from '../../contracts/messages/failure.ts';

/** A function that fails with `timeout` once the budget is spent. It may have begun to run earlier. */
export function timeLimit(budgetMs: number, began = performance.now()): () => void {
  const deadline = began + budgetMs;
  return () => {
    if (performance.now() > deadline) throw new Failure('timeout', `The search did not finish in ${budgetMs} ms.`);
  };
}

/** Undefined if the time ran out. */
export function unlessLate<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!isFailure(error, 'timeout')) throw error;
    return undefined;
  }
}
