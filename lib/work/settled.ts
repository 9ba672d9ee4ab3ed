import { Failure, type Problem, problemOf } from '../../contracts/messages/failure.ts';

/** An error loses its class and code between threads and processes, so it crosses as data. */
export type Settled<Output> = { output: Output } | { problem: Problem };

export async function settled<Output>(work: () => Output | Promise<Output>): Promise<Settled<Output>> {
  try {
    return { output: await work() };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

export function outputOf<Output>(result: Settled<Output>): Output {
  if ('problem' in result) throw Failure.from(result.problem);
  return result.output;
}
