import { solverTask, type Think } from '../../../lib/work/think.ts';
import { planSticks } from '../subjects.ts';
import { planPile } from './plan.ts';

export default {
  tasks: [
    solverTask(planSticks, ({ pile, jaws, first }, { budgetMs }) => ({ plan: planPile(pile, jaws, budgetMs, first) })),
  ],
} satisfies Think;
