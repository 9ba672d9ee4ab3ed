import type { Jaws } from '../../contracts/rig/tool.ts';
import { choose, ponder } from '../../games/gomoku/think/tasks.ts';
import { GAME_FOLDERS } from '../../games/index.ts';
import type { Puzzle, Scene } from '../../games/puzzles/schemas/scene.ts';
import { settle } from '../../games/puzzles/think/settle.ts';
import { solve } from '../../games/puzzles/think/solve.ts';
import type { Pile } from '../../games/sticks/schemas/scene.ts';
import { planPile } from '../../games/sticks/think/plan.ts';
import { loadGames } from '../../lib/games/load.ts';
import { workerTask } from '../../lib/work/workers.ts';

await loadGames(GAME_FOLDERS);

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
