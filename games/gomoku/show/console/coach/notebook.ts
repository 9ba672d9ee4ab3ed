import { useRemembered } from '../../../../../lib/console/hooks.ts';
import type { Exercise } from '../../../schemas/coach.ts';

const MOST_KEPT = 200;

const keyOf = ({ rule, size, position }: Exercise) => JSON.stringify([rule, size, position]);

/** The blunders that this browser's user has yet to put right, the next one first. */
export function useNotebook() {
  const [text = '[]', remember] = useRemembered('gomoku-exercises');
  const exercises = JSON.parse(text) as Exercise[];
  const keep = (list: Exercise[]) => remember(JSON.stringify(list.slice(0, MOST_KEPT)));
  const without = (gone: Exercise[]) => exercises.filter((each) => !gone.map(keyOf).includes(keyOf(each)));
  return {
    exercises,
    add: (more: Exercise[]) => keep([...more, ...without(more)]),
    /** One that was not solved at the first try comes again, after the others. */
    pass: (done: Exercise, wasSolved: boolean) => keep([...without([done]), ...(wasSolved ? [] : [done])]),
  };
}
