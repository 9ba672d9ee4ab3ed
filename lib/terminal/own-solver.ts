import type { Lab } from '../lab/lab.ts';
import { answerOnBus } from '../programs/joining.ts';
import type { OwnSolver } from './facets.ts';

/** Joins the solver under that name for as long as the work lasts, and then ends it. */
export async function whileJoined(lab: Lab, name: string, solver: OwnSolver, work: () => Promise<void>): Promise<void> {
  const done = new AbortController();
  let answering: Promise<void> | undefined;
  try {
    await lab.require('planner');
    const joined = new Promise<void>((onJoined) => {
      answering = answerOnBus(lab.bus, name, solver.answer, { signal: done.signal, onJoined });
    });
    await Promise.race([answering, joined.then(work)]);
  } finally {
    done.abort();
    await Promise.allSettled([answering, solver.close()]);
  }
}
