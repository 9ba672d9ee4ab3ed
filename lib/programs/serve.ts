import { asOwner } from '../../contracts/people/access.ts';
import { leaveLab, listPrograms, nextQuestion } from '../../contracts/subjects/index.ts';
import type { Bus } from '../bus/bus.ts';
import type { Programs } from './programs.ts';

/** Each program has one request waiting, and no user can have many programs. */
const MOST_WAITING = 10_000;

/** A program belongs to whoever calls, so nobody gets the questions of another's job, or answers them. */
export function servePrograms(bus: Bus, programs: Programs): void {
  bus.serve(nextQuestion, {}, (request, { caller }) => programs.next(asOwner(caller), request), MOST_WAITING);
  bus.serve(leaveLab, {}, ({ program, instance }, { caller }) => {
    programs.leave({ owner: asOwner(caller), program }, instance);
    return {};
  });
  bus.serve(listPrograms, {}, () => ({ programs: programs.list() }));
}
