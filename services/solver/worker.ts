import type { Puzzle, Scene } from '../../contracts/scene.ts';
import type { Jaws, Pile } from '../../contracts/sticks/scene.ts';
import { workerTask } from '../runtime/workers.ts';
import { choose, ponder } from './gomoku/tasks.ts';
import { settle } from './settle.ts';
import { solve } from './solve.ts';
import { planPile } from './sticks/plan.ts';

const TASKS = {
  solve: ({ puzzle, budgetMs }: { puzzle: Puzzle; budgetMs: number }) => solve(puzzle, budgetMs),
  settle: ({ scene, budgetMs }: { scene: Scene; budgetMs: number }) => settle(scene, budgetMs),
  choose,
  ponder,
  planPile: ({ pile, jaws, budgetMs }: { pile: Pile; jaws?: Jaws; budgetMs: number }) => planPile(pile, jaws, budgetMs),
};
export type TaskName = keyof typeof TASKS;
export type InputOf<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type OutputOf<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;

export default workerTask(({ name, input }: { name: TaskName; input: unknown }) => TASKS[name](input as never));
